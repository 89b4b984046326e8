//! Works the editor with real pointer and key events, without a display. Tests, benchmarks and screenshots use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use curtain::app::Editor;
use curtain::document::Document;
use curtain_shared::model::{Project, Stage};
use curtain_view::preferences::DataFolder;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    /// Holds the project in `game`, and the user's data in `data`.
    pub home: Arc<TempDir>,
    pub clipboard: String,
    time: f64,
    modifiers: Modifiers,
}

/// Tall, so that a whole form is in view.
pub const WINDOW: Vec2 = vec2(1700.0, 1500.0);
const PATIENCE: Duration = Duration::from_mins(2);

impl Driver {
    /// The editor on a new folder with this project.
    pub fn on(project: &Project) -> Self {
        Self::in_window(project, WINDOW, false)
    }

    /// With `renders`, the harness can take pictures.
    pub fn in_window(project: &Project, size: Vec2, renders: bool) -> Self {
        let home = tempfile::tempdir().expect("a temporary folder");
        let document = Document::create(&home.path().join("game"), project).expect("the project saves");
        Self::open(document, home, size, renders)
    }

    pub fn open(document: Document, home: impl Into<Arc<TempDir>>, size: Vec2, renders: bool) -> Self {
        let home = home.into();
        let data = DataFolder(home.path().join("data"));
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(1.0 / 60.0)
            .with_render_cursor(false)
            .allow_missing_glyphs()
            .with_os(egui::os::OperatingSystem::Nix);
        let harness = if renders { builder.wgpu() } else { builder }.build_eframe(|window| {
            curtain_view::window::prepare(window);
            Editor::new(&window.egui_ctx, document, data)
        });
        let mut driver = Self { harness, home, clipboard: String::new(), time: 100.0, modifiers: Modifiers::NONE };
        driver.settle();
        driver
    }

    /// Ends the editor without a word, as a crash does, and starts it again on the same folders.
    pub fn crash_and_restart(self) -> Self {
        self.crash_and_restart_after(|| {})
    }

    pub fn crash_and_restart_after(self, meanwhile: impl FnOnce()) -> Self {
        let folder = self.folder();
        drop(self.harness);
        meanwhile();
        Self::open(Document::open(&folder).expect("the project opens"), self.home, WINDOW, false)
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path().join("game")
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    pub fn project(&self) -> &Project {
        self.editor().document.project()
    }

    pub fn stage(&self) -> &Stage {
        &self.project().stages[&self.editor().workspace.stage]
    }

    /// One frame of a 60th of a second, with these events.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += 1.0 / 60.0;
        let input = self.harness.input_mut();
        input.time = Some(self.time);
        input.events.extend(events);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame([]));
    }

    /// Lets enough time pass that animations end, and that the next click is not a double one.
    pub fn rest(&mut self) {
        self.frames(2);
        self.wait_for_save();
        self.time += 1.0;
        self.frames(2);
    }

    /// As no person is quicker than a small save. The editor takes one in only while no button is held.
    fn wait_for_save(&mut self) {
        let is_held = self.harness.ctx.input(|input| input.pointer.any_down());
        self.wait_until("the save", |driver| is_held || !driver.editor().is_saving());
    }

    /// Waits until all background work shows.
    pub fn settle(&mut self) {
        self.rest();
        self.wait_until("the editor to finish its work", |driver| !driver.editor().is_busy());
        self.frames(2);
    }

    /// Also waits for the bots that play in the background.
    pub fn wait_for_bots(&mut self) {
        self.settle();
        self.wait_until("the bots", |driver| !driver.editor().lab.is_surveying());
        self.frames(2);
    }

    /// Waits until the editor has taken in the files as they are now.
    pub fn wait_for_disk(&mut self) {
        let now = curtain_shared::disk::open(&self.folder()).expect("the project opens");
        self.wait_until("the change on disk", |driver| driver.editor().document.source().files() == now.files());
    }

    pub fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(2));
            self.frame([]);
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The last widget of this name that is more than a label, or else the last label. Dialogs and menus come last.
    pub fn rect(&self, name: &str) -> Rect {
        let found: Vec<_> = self.harness.query_all_by_label(name).collect();
        let node = found.iter().rfind(|node| node.accesskit_node().role() != egui::Role::Label).or(found.last());
        node.unwrap_or_else(|| panic!("nothing is called {name:?} among {:?}", self.names())).rect()
    }

    pub fn names(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| if node.role() == egui::Role::Label { node.value() } else { node.label() }).collect()
    }

    /// The window's position of a point of the map, in cells.
    pub fn cell(&self, column: f64, row: f64) -> Pos2 {
        self.editor().position_of((column, row))
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.frame([Event::ModifiersChanged(modifiers)]);
    }

    pub fn move_to(&mut self, position: Pos2) {
        self.frame([Event::PointerMoved(position)]);
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.frame([Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }]);
    }

    pub fn press_at(&mut self, position: Pos2) {
        self.move_to(position);
        self.button(position, PointerButton::Primary, true);
    }

    pub fn release_at(&mut self, position: Pos2) {
        self.move_to(position);
        self.button(position, PointerButton::Primary, false);
        self.rest();
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.drag_with(PointerButton::Primary, &[position]);
    }

    pub fn double_click_at(&mut self, position: Pos2) {
        self.press_at(position);
        self.button(position, PointerButton::Primary, false);
        self.click_at(position);
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center());
    }

    /// Clicks the button of this name, where a field has the same one.
    pub fn click_button(&mut self, name: &str) {
        self.click_at(self.harness.get_by_role_and_label(egui::Role::Button, name).rect().center());
    }

    pub fn right_click(&mut self, name: &str) {
        self.drag_with(PointerButton::Secondary, &[self.rect(name).center()]);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, &[from, from.lerp(to, 0.5), to]);
    }

    pub fn drag_with(&mut self, button: PointerButton, through: &[Pos2]) {
        self.move_to(through[0]);
        self.button(through[0], button, true);
        through[1..].iter().for_each(|position| self.move_to(*position));
        self.button(through[through.len() - 1], button, false);
        self.rest();
    }

    pub fn key_event(&mut self, key: Key, pressed: bool) {
        self.frame([Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: self.modifiers }]);
    }

    pub fn key(&mut self, key: Key) {
        self.key_event(key, true);
        self.key_event(key, false);
        self.wait_for_save();
        self.frames(2);
    }

    pub fn shortcut(&mut self, modifiers: Modifiers, key: Key) {
        self.hold(modifiers);
        self.key(key);
        self.hold(Modifiers::NONE);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.shortcut(Modifiers::COMMAND, key);
    }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.rest();
        self.ctrl(Key::A);
        self.frame([Event::Text(text.to_owned())]);
        self.key(Key::Enter);
        self.rest();
    }

    /// Types a value into the field of this name.
    pub fn set(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    /// Opens the list of this name, and picks from it.
    pub fn choose(&mut self, name: &str, choice: &str) {
        self.click(name);
        self.click(choice);
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, label: &str) {
        self.ctrl(Key::P);
        self.enter(label);
    }

    /// Runs a command that asks for a path, and waits for it.
    pub fn command_with_path(&mut self, label: &str, path: &Path) {
        self.command(label);
        self.enter(&path.to_string_lossy());
        self.settle();
    }

    /// Drops files on the window, and waits for what they start.
    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
        }
        self.frames(1);
        self.settle();
    }

    pub fn paste(&mut self, text: &str) {
        self.frame([Event::Paste(text.to_owned())]);
        self.rest();
    }

    /// Performs a gesture and checks its result. It must be one undo step, which undoes and redoes all of it.
    #[track_caller]
    pub fn undoable(&mut self, gesture: impl FnOnce(&mut Self), check: impl FnOnce(&Self)) {
        let before = self.project().clone();
        gesture(self);
        let after = self.project().clone();
        assert!(before != after, "the gesture changed nothing");
        check(self);
        self.ctrl(Key::Z);
        assert!(*self.project() == before, "one undo did not take the gesture back");
        self.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        assert!(*self.project() == after, "redo did not bring the gesture back");
        self.rest();
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
