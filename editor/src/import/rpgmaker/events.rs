//! A map's events: generators with their overrides, and messages.

use std::collections::HashSet;

use curtain_shared::model::{Event, EventKind, Generator, Message, Num, Page, PathPoint, Shared, Value};

use super::Game;
use super::data::{self, Command, Object};
use super::fields::whole;

use super::media::Look;
use crate::import::values::json_cause;

const END: u32 = 0;
const SHOW_TEXT: u32 = 101;
const TEXT_LINE: u32 = 401;
const COMMENT_LINES: [u32; 2] = [108, 408];

impl Game {
    pub(super) fn events(&mut self, map: &data::Map) -> Vec<Shared<Event>> {
        let mut events = Vec::<Shared<Event>>::new();
        let mut ids = HashSet::new();
        for (index, source) in map.events().enumerate() {
            let id =
                if ids.insert(source.id) { format!("ev{}", source.id) } else { format!("ev{}_{index}", source.id) };
            self.draft.at(&id);
            if let Some(kind) = self.event(source) {
                events.push(Event { id, ..Event::new((source.x, source.y), kind) }.into());
            }
        }

        let with_sync = |sync| events.iter().filter(move |event| event.generator().is_some_and(|it| it.sync == sync));
        let first_free_row = with_sync(false).map(|event| event.at.1).fold(f64::MIN, f64::max);
        for event in with_sync(true).filter(|event| event.at.1 <= first_free_row) {
            self.draft.at(&event.id);
            self.draft.note("A sync generator waits for its own enemies. In the plugin it waits for all on screen.");
        }
        events
    }

    fn event(&mut self, event: &data::Event) -> Option<EventKind> {
        let no_page = data::Page::default();
        let page = event.pages.first().unwrap_or(&no_page);
        if event.pages.len() > 1 {
            self.draft.note("Only an event's first page is read, as in the plugin.");
        }
        let is_read = |code: &u32| [END, SHOW_TEXT, TEXT_LINE].contains(code) || COMMENT_LINES.contains(code);
        if !page.list.iter().all(|command| is_read(&command.code)) {
            self.draft.note("Commands other than Show Text and Comment are left out, as in the plugin.");
        }
        let message = self.message(&page.list);
        let mut tags: Vec<_> = Generator::from_shorthand(&event.note).collect();
        // Other plugins have tags too, so one that can be read counts before any that cannot.
        tags.sort_by_key(Result::is_err);
        if tags.len() > 1 {
            self.draft.note("Only the first generator in an event's note is read.");
        }
        match tags.into_iter().next() {
            Some(Ok(generator)) => {
                if event.note.split([':', '>']).any(|it| it.trim().eq_ignore_ascii_case("true") && it.trim() != "true")
                {
                    self.draft.note("TRUE is read as true. The plugin reads it as false.");
                }
                return Some(EventKind::Generator(self.generator(Generator { message, ..generator }, page)));
            }
            Some(Err(cause)) => self.draft.note(format!("The generator is left out: {cause}.")),
            None if event.note.contains('<') => {
                self.draft.note(format!("The note {:?} is left out: it is no <class:count:period:sync>.", event.note));
            }
            None if message.is_none() => self.draft.note("The event is left out: it has no generator and no text."),
            None => {}
        }
        message.map(EventKind::Message)
    }

    fn generator(&mut self, mut generator: Generator, page: &data::Page) -> Generator {
        let mut enemy = self.enemy(&generator.class);
        let overrides = self.overrides(&page.list);
        if enemy.sets_bullet && overrides.contains_key("bullet") {
            self.draft
                .note("A bullet override changes only its own fields. In the plugin it replaces the whole bullet.");
        }
        generator.class = enemy.class;
        generator.overrides = self.values(overrides, &mut enemy.compound);

        let number = |key: &str, default| page.image.get(key).and_then(whole).unwrap_or(default);
        match page.image.get("characterName").and_then(|name| name.as_str()).filter(|name| !name.is_empty()) {
            Some(sheet) => {
                let index = number("characterIndex", 0);
                let direction = number("direction", 2);
                let frame = number("pattern", 0);
                let look = Look { sheet: sheet.to_owned(), index, direction, frame, ..enemy.compound.body };
                generator.overrides.shift_insert(0, "sprite".into(), Value::Text(self.character(&look)));
            }
            None => self.draft.note("The event has no character image, so its enemies have a built-in sprite."),
        }
        self.note_differences(&generator);
        generator
    }

    /// Notes where this generator plays differently than it did in the plugin.
    fn note_differences(&mut self, generator: &Generator) {
        if generator.stop && !generator.sync {
            self.draft.note("A stop lasts until the enemies are gone. In the plugin it ends with the last spawn.");
        }
        let keeps_aim = self.draft.project.class(&generator.class).is_some_and(|class| {
            let is_on = |name| class.value(name, &generator.overrides) == Some(&Value::Flag(true));
            class.lineage.iter().any(|ancestor| ancestor.name == "smallfry") && is_on("aim") && !is_on("always_aim")
        });
        if keeps_aim {
            self.draft.note("An aiming smallfry aims each shot. In the plugin it keeps its first aim.");
        }
        let reads_y =
            |text: &str| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|it| it == "y");
        let uses_y = generator.overrides.values().any(|value| match value {
            Value::Text(text) => reads_y(text),
            // "y - h" is the default of the points that are not given.
            Value::Path(points) => points
                .iter()
                .flat_map(PathPoint::coordinates)
                .any(|coordinate| matches!(coordinate, Num::Formula(text) if text != "y - h" && reads_y(text))),
            _ => false,
        });
        if uses_y {
            self.draft.note("In an override, y is where enemies appear. In the plugin it is the event's row.");
        }
    }

    /// The comments together, which are the inside of one JSON object.
    fn overrides(&mut self, commands: &[Command]) -> Object {
        let lines = commands.iter().filter(|command| COMMENT_LINES.contains(&command.code));
        let (json, had_last_comma) = tidy(&format!("{{{}}}", lines.map(|line| line.text(0)).collect::<String>()));
        match serde_json::from_str(&json) {
            Ok(overrides) => {
                if had_last_comma {
                    self.draft.note("The overrides are applied. In the plugin, their last comma voids them all.");
                }
                overrides
            }
            Err(error) => {
                let before = &json[..json.floor_char_boundary(error.column().saturating_sub(1))];
                let near: String =
                    json[before.floor_char_boundary(before.len().saturating_sub(12))..].chars().take(32).collect();
                let cause = json_cause(&error);
                self.draft.note(format!("No override is applied, as the comments are not JSON: {cause} near {near}"));
                Object::new()
            }
        }
    }

    fn message(&mut self, commands: &[Command]) -> Option<Message> {
        let mut pages = Vec::<Page>::new();
        for command in commands {
            if command.code == SHOW_TEXT {
                let sheet = command.text(0);
                let index = whole(&command.parameters[1]).unwrap_or(0);
                let portrait = if sheet.is_empty() { String::new() } else { self.face(sheet, index) };
                pages.push(Page { portrait, speaker: command.text(4).to_owned(), text: String::new() });
            } else if command.code == TEXT_LINE
                && let Some(page) = pages.last_mut()
            {
                let line = without_codes(command.text(0));
                if line != command.text(0).replace(r"\\", r"\") {
                    self.draft.note(r"Control codes in the text, such as \C[2] and \N[1], are left out.");
                }
                page.text += if page.text.is_empty() { "" } else { "\n" };
                page.text += &line;
            }
        }
        (!pages.is_empty()).then_some(Message { pages, ..Message::default() })
    }
}

/// The JSON without spaces of any kind between its tokens or commas before a brace, and whether it had such a comma.
fn tidy(json: &str) -> (String, bool) {
    let mut out = String::new();
    let mut had_last_comma = false;
    let mut quoted = false;
    let mut escaped = false;
    for letter in json.chars() {
        if !quoted && letter == '}' && out.ends_with(',') {
            out.pop();
            had_last_comma = true;
        }
        if quoted || !letter.is_whitespace() {
            out.push(letter);
        }
        if letter == '"' && !escaped {
            quoted = !quoted;
        }
        escaped = letter == '\\' && !escaped;
    }
    (out, had_last_comma)
}

/// A line of a message without codes such as `\C[2]` and `\!`.
fn without_codes(line: &str) -> String {
    let mut out = String::new();
    let mut rest = line;
    while let Some((before, code)) = rest.split_once('\\') {
        out += before;
        let after_name = code.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        rest = match after_name.strip_prefix('[').and_then(|argument| argument.split_once(']')) {
            Some((_, after)) => after,
            None if after_name.len() < code.len() => after_name,
            None => code.strip_prefix(|sign: char| sign.is_ascii_punctuation()).unwrap_or(code),
        };
        if code.starts_with('\\') {
            out.push('\\');
        }
    }
    out + rest
}
