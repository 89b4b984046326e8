"""The showcase's tunes.

A melody is one token per eighth note, eight to a bar: a pitch, `-` to hold or `.` to rest.
Bass and drum patterns are one character per sixteenth; bass digits pick a chord tone.
"""

from dataclasses import dataclass

from synth import BELL, SAW, SQUARE


@dataclass(frozen=True)
class Score:
    tempo: int
    voice: tuple[float, ...]
    chords: str
    melody: str
    bass: str
    kick: str
    snare: str
    hat: str
    drive: float = 1.0


SCORES = {
    "title": Score(
        100, BELL, "Dm Bb F C Dm Bb Gm A Bb C Dm A",
        """A4 - D5 - E5 F5 - A5   G5 - - F5 D5 - - .   C5 - F5 - G5 A5 - C6   G5 - - - E5 - - .
           A4 - D5 - E5 F5 - A5   Bb5 - - A5 F5 - D5 -  G5 - Bb5 - A5 G5 - D5  E5 - - - - - . .
           F5 - Bb5 - D6 - - C6   C6 - G5 - E5 - G5 -   A5 - - F5 D5 - F5 -    E5 - - - C#5 - - .""",
        "0-----0-2---3-2-", "x.........x.....", "........x.......", "..x...x...x...x.", 0.55,
    ),
    "coast": Score(
        144, SQUARE, "D A Bm G D A G A G A F#m Bm Em F#m G A Bb C D A",
        """F#5 - A5 D5 - E5 F#5 A5   E5 - - C#5 - A4 C#5 E5   F#5 - B5 - A5 F#5 - D5   E5 - D5 B4 - - . .
           F#5 - A5 D5 - E5 F#5 A5   C#6 - - B5 - A5 E5 -    G5 - B5 - A5 G5 - F#5    E5 - - - - . D5 E5
           B5 - - G5 - - D6 -        C#6 - - A5 - - E5 -     F#5 A5 C#6 - B5 A5 - C#6  B5 - - - F#5 - . .
           G5 - F#5 E5 - B4 E5 G5    A5 - G5 F#5 - C#5 F#5 A5  B5 - A5 G5 - B5 D6 -    E6 - - - C#6 - A5 -
           D6 - - Bb5 - - F5 -       E5 - G5 - C6 - E6 -     D6 - - - - - A5 F#5      E5 - - - . A4 C#5 E5""",
        "0-.03-0-0-.03-2-", "x.....x.x.......", "....x.......x...", "x.x.x.xxx.x.x.xx",
    ),
    "foundry": Score(
        132, SAW, "Em Em F Em Em Em C B Am Em F Em Am C B B",
        """E4 . E4 G4 - B4 A4 G4    B4 - - E5 - D5 B4 .   C5 - A4 F4 - A4 C5 -   B4 - - - G4 F4 E4 .
           E4 . E4 G4 - B4 D5 E5    G5 - - F#5 - E5 B4 .  E5 - G5 E5 - C5 E5 -   D#5 - - - F#5 - B4 .
           A5 - - E5 - C5 E5 A5     G5 - - E5 - B4 - .    F5 - A5 - C6 - A5 F5   G5 - F5 E5 - - . .
           C5 E5 A5 - B5 C6 - A5    G5 - - E5 - G5 C6 -   B5 - - - F#5 - A5 -    F#5 - D#5 - B4 - . .""",
        "00.03.0.00.02.3.", "x..x....x.x...x.", "....x.......x...", "x.xxx.x.x.xxx.x.",
    ),
    "citadel": Score(
        152, SQUARE, "Cm Ab Eb Bb Cm Ab Fm G Ab Bb Gm Cm Fm Bb Eb Ab Db Fm G G",
        """G5 - - C5 D5 Eb5 G5 -    Ab5 - - G5 Eb5 - C5 -   Bb4 - Eb5 - G5 - Bb5 -   F5 - - - - Eb5 D5 .
           G5 - - C5 D5 Eb5 G5 -    C6 - - Bb5 Ab5 - Eb5 -  F5 - Ab5 - C6 - Ab5 F5   G5 - - - B4 - D5 -
           Eb5 - Ab5 - C6 - - Eb6   D6 - - Bb5 F5 - - .     G5 - Bb5 - D6 - C6 Bb5   C6 - - - G5 - - .
           Ab5 - G5 F5 - C5 F5 Ab5  Bb5 - Ab5 F5 - D5 F5 Bb5  G5 - Bb5 - Eb6 - D6 -  C6 - - - Eb5 - Ab5 -
           Db6 - - Ab5 - - F5 -     C6 - - Ab5 - - F5 -     D5 - G5 - B5 - D6 -      B5 - - - G5 F5 D5 .""",
        "0.000.000.003.2.", "x...x...x...x...", "....x.......x...", "..x...x...x..xx.",
    ),
    "boss": Score(
        172, SAW, "Dm Dm Eb Dm Dm Dm Bb A Gm Dm Eb A Gm Dm Bb A Bb C Eb A",
        """D5 D5 . A5 - G#5 A5 F5   D5 - F5 E5 - C#5 D5 .   Eb5 Eb5 . Bb5 - A5 Bb5 G5   A5 - - F5 - D5 - .
           D5 D5 . A5 - G#5 A5 D6   C6 - A5 F5 - G5 A5 .    Bb5 - F5 D5 - F5 Bb5 D6    C#6 - - A5 - E5 - .
           G5 - - Bb5 - - D6 -      A5 - - F5 - - D5 -      G5 - Bb5 - Eb6 - D6 Bb5    C#6 - - - A5 - E5 -
           D6 - Bb5 G5 D6 - Bb5 G5  D6 - A5 F5 D6 - A5 F5   D6 - C6 Bb5 - F5 G5 Bb5    A5 - - - - - . .
           F5 - - Bb5 - - D6 -      G5 - - C6 - - E6 -      Eb6 - - Bb5 - - G5 -       A5 G5 F5 E5 C#5 - A4 .""",
        "0.030.030.030232", "x...x..xx...x.x.", "....x.......x..x", "x.x.x.x.x.x.xxxx",
    ),
}
