//! Every command. Menus, shortcuts, the palette and the list of shortcuts all come from one table.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{BottomTab, Toggle, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewProject,
    Open,
    OpenSample,
    Save,
    SaveAs,
    EarlierVersions,
    AddAsset,
    AddMap,
    AddBulletml,
    Import,
    Export,
    ExportGame,
    ExportClip,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    FindField,
    SelectAll,
    Deselect,
    Mirror,
    MirrorCopy,
    SaveWave,
    EditWave,
    Unlink,
    DrawPath,
    NewClass,
    NewPattern,
    NewRule,
    NewItem,
    NewShip,
    Palette,
    Toggle(Toggle),
    Show(BottomTab),
    NewStage,
    StageSettings,
    Rows,
    Tool(Tool),
    FlipHorizontally,
    FlipVertically,
    RotateBrush,
    Scatter,
    FitWidth,
    Play,
    PlayFromStart,
    PlayFromRow,
    PlayInBrowser,
    Watch,
    StepBack,
    StepForward,
    ToStart,
    ForgetRecording,
    Invincible,
    CarryIn,
    KillAll,
    SkipWait,
    SlowTime,
    SaveReplay,
    OpenReplay,
    Pin,
    PinSaved,
    Unpin,
    PickNumber,
    OpenRuns,
    Shortcuts,
    About,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Each line is a command, its label, its shortcuts, and `| -` if a line follows it in the menu.
/// A command without a line does not compile.
macro_rules! commands {
    ($($menu:literal { $($name:ident $(($value:path))? $label:literal [$($modifiers:ident $key:ident),*] $(| $break:tt)?;)* })*) => {
        impl Command {
            /// Each menu with its commands.
            pub const MENUS: &[(&str, &[Self])] = &[$(($menu, &[$(Self::$name $(($value))?),*])),*];

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name $(($value))? => $label,)*)* }
            }

            /// The first is the one that menus show.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($(Self::$name $(($value))? => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)* }
            }

            /// Whether a line follows it in its menu.
            pub fn ends_group(self) -> bool {
                match self { $($(Self::$name $(($value))? => !stringify!($($break)?).is_empty(),)*)* }
            }
        }
    };
}

commands! {
    "File" {
        NewProject "New project…" [CTRL N];
        Import "Import an RPG Maker game or a map…" [];
        Open "Open…" [CTRL O];
        OpenSample "Open the sample" [] | -;
        Save "Save" [CTRL S];
        SaveAs "Save as…" [CTRL_SHIFT S];
        EarlierVersions "Earlier versions…" [] | -;
        AddAsset "Add an image or a sound…" [CTRL I];
        AddMap "Add or update a Tiled or LDtk map…" [];
        AddBulletml "Add BulletML patterns…" [] | -;
        Export "Export a pack…" [CTRL E];
        ExportGame "Export game…" [CTRL_SHIFT E];
        ExportClip "Export a GIF…" [] | -;
        Quit "Quit" [CTRL Q];
    }
    "Edit" {
        Undo "Undo" [CTRL Z];
        Redo "Redo" [CTRL_SHIFT Z, CTRL Y] | -;
        Cut "Cut" [CTRL X];
        Copy "Copy" [CTRL C];
        Paste "Paste" [CTRL V];
        Duplicate "Duplicate" [CTRL D];
        Delete "Delete" [NONE Delete] | -;
        FindField "Find a field" [CTRL_SHIFT F];
        SelectAll "Select all" [CTRL A];
        Deselect "Select nothing" [NONE Escape] | -;
        Mirror "Mirror left to right" [SHIFT M];
        MirrorCopy "Make a mirrored pair" [CTRL M];
        SaveWave "Save the selection as a wave…" [];
        EditWave "Edit the wave" [];
        Unlink "Unlink the wave or the pair" [CTRL U] | -;
        NewClass "New class…" [];
        NewPattern "New pattern…" [];
        NewRule "New rule…" [];
        NewItem "New item…" [];
        NewShip "New ship…" [];
    }
    "View" {
        Palette "Command palette…" [CTRL P] | -;
        Toggle(Toggle::ProjectPanel) "Project panel" [CTRL Num1];
        Toggle(Toggle::PlaytestPanel) "Playtest panel" [CTRL Num2];
        Toggle(Toggle::InspectorPanel) "Inspector panel" [CTRL Num3];
        Toggle(Toggle::BottomPanel) "Bottom panel" [CTRL Num4] | -;
        Show(BottomTab::Timeline) "Show the timeline" [];
        Show(BottomTab::Events) "Show the table of events" [CTRL F];
        Show(BottomTab::Problems) "Show the problems" [];
        Show(BottomTab::Gallery) "Show the gallery of patterns" [];
        Show(BottomTab::History) "Show the undo history" [] | -;
        Toggle(Toggle::Hitboxes) "Hitboxes" [NONE H];
        Toggle(Toggle::Paths) "Every enemy's path" [];
        Toggle(Toggle::States) "Enemy states and counts" [];
        Toggle(Toggle::Trails) "Trails" [NONE T];
        Toggle(Toggle::HeatMap) "Heat map" [NONE D];
        Toggle(Toggle::Deaths) "Deaths and notes" [] | -;
        Toggle(Toggle::LightTheme) "Light theme" [];
    }
    "Stage" {
        NewStage "New stage…" [];
        StageSettings "Stage settings" [];
        Rows "Insert or delete rows or columns…" [] | -;
        Tool(Tool::Select) "Select events" [NONE V];
        DrawPath "Draw the generator's path" [NONE P];
        Tool(Tool::Brush) "Brush" [NONE B];
        Tool(Tool::Eraser) "Eraser" [NONE E];
        Tool(Tool::Line) "Line" [NONE L];
        Tool(Tool::Rectangle) "Rectangle" [NONE R];
        Tool(Tool::Fill) "Fill" [NONE F];
        Tool(Tool::Picker) "Pick tiles" [NONE I];
        Tool(Tool::Marquee) "Select tiles" [NONE M] | -;
        FlipHorizontally "Flip the brush left to right" [NONE X];
        FlipVertically "Flip the brush upside down" [NONE Y];
        RotateBrush "Rotate the brush" [NONE Z];
        Scatter "Scatter at random" [NONE S] | -;
        Toggle(Toggle::AllLayers) "Work on all layers" [NONE A];
        Toggle(Toggle::Grid) "Grid" [NONE G];
        Toggle(Toggle::Snap) "Snap to half cells" [];
        FitWidth "Fit the map's width" [NONE Num0];
    }
    "Play" {
        Play "Play from the playhead" [NONE F5];
        PlayFromStart "Play from the start" [SHIFT F5];
        PlayFromRow "Play from this row" [CTRL F5];
        PlayInBrowser "Play in the browser" [];
        Watch "Watch or pause" [NONE K] | -;
        StepBack "Step back" [NONE Comma];
        StepForward "Step forward" [NONE Period];
        ToStart "Go to the start" [NONE Home];
        ForgetRecording "Forget the recording" [] | -;
        Invincible "Invincible" [NONE F6];
        CarryIn "Start with what a run carries in" [];
        KillAll "Kill all" [NONE F7];
        SkipWait "Skip this wait" [NONE F8];
        SlowTime "Slow time" [NONE F9] | -;
        SaveReplay "Save the replay…" [];
        OpenReplay "Open a replay…" [];
    }
    "Test" {
        Toggle(Toggle::Survey) "Bots play in the background" [];
        Show(BottomTab::Balance) "Show the balance report" [] | -;
        Pin "Pin the game as it is" [];
        PinSaved "Pin the game as last saved" [];
        Unpin "Unpin" [];
        Show(BottomTab::Compare) "Show the comparison" [] | -;
        PickNumber "Sweep a number" [];
        Show(BottomTab::Sweep) "Show the sweep" [] | -;
        OpenRuns "Open testers' runs…" [];
        Show(BottomTab::Testers) "Show the testers' runs" [];
    }
    "Help" {
        Shortcuts "Shortcuts" [NONE F1];
        About "About Curtain" [];
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::MENUS.iter().flat_map(|(_, commands)| commands.iter().copied())
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        let Some(shortcut) = self.shortcuts().first() else { return String::new() };
        match shortcut.logical_key {
            key @ (Key::Comma | Key::Period) => key.symbol_or_name().to_owned(),
            _ => ctx.format_shortcut(shortcut),
        }
    }

    /// Its label with its shortcut, for a button that shows only an icon.
    pub fn tooltip(self, ctx: &egui::Context) -> String {
        let shortcut = self.shortcut_text(ctx);
        if shortcut.is_empty() { self.label().to_owned() } else { format!("{} ({shortcut})", self.label()) }
    }

    /// Whether its shortcut works while the game has the keyboard. None of these edits.
    pub fn works_while_playing(self) -> bool {
        use Command::{Invincible, KillAll, PlayFromStart, Save, SkipWait, SlowTime};
        matches!(self, PlayFromStart | Invincible | KillAll | SkipWait | SlowTime | Save)
    }

    /// Whether its shortcut works while a text field has the keyboard.
    pub fn works_while_typing(self) -> bool {
        use Command::{Export, NewProject, Open, Palette, Play, PlayFromStart, Quit, Save, SaveAs};
        matches!(self, Save | SaveAs | Open | NewProject | Export | Quit | Palette | Play | PlayFromStart)
    }
}
