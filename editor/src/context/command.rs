//! Every command, once: menus, shortcuts, the palette and the list of shortcuts all come from this table.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{BottomTab, Options, Tool};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! commands {
    ($($menu:literal { $($name:ident $label:literal [$($modifiers:ident $key:ident),*] $(| $break:tt)?;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($name,)*)* }

        impl Command {
            /// Each menu with its commands.
            pub const MENUS: &[(&str, &[Self])] = &[$(($menu, &[$(Self::$name),*])),*];

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            /// The first is the one that menus show.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)* }
            }

            /// Whether a line follows it in its menu.
            pub fn ends_group(self) -> bool {
                match self { $($(Self::$name => !stringify!($($break)?).is_empty(),)*)* }
            }
        }
    };
}

commands! {
    "File" {
        NewProject "New project…" [CTRL N];
        Open "Open…" [CTRL O];
        OpenSample "Open the sample" [] | -;
        Save "Save" [CTRL S];
        SaveAs "Save as…" [CTRL_SHIFT S];
        EarlierVersions "Earlier versions…" [] | -;
        AddAsset "Add an image or a sound…" [CTRL I];
        AddTiledMap "Add a Tiled map…" [];
        Import "Import an RPG Maker game or a Tiled map…" [] | -;
        Export "Export a pack…" [CTRL E];
        ExportGame "Export game…" [CTRL_SHIFT E] | -;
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
        SelectAll "Select all" [CTRL A];
        Deselect "Select nothing" [NONE Escape] | -;
        Mirror "Mirror left to right" [SHIFT M];
        MirrorCopy "Add a mirrored copy" [CTRL M];
        SaveWave "Save the selection as a wave…" [] | -;
        NewClass "New class…" [];
        NewShip "New ship…" [];
    }
    "View" {
        Palette "Command palette…" [CTRL P] | -;
        ProjectPanel "Project panel" [CTRL Num1];
        PlaytestPanel "Playtest panel" [CTRL Num2];
        InspectorPanel "Inspector panel" [CTRL Num3];
        BottomPanel "Bottom panel" [CTRL Num4] | -;
        ShowTimeline "Show the timeline" [];
        ShowEvents "Show the table of events" [CTRL F];
        ShowProblems "Show the problems" [];
        ShowBalance "Show the balance report" [];
        ShowHistory "Show the undo history" [] | -;
        Hitboxes "Hitboxes" [NONE H];
        Paths "Every enemy's path" [];
        States "Enemy states and counts" [];
        Trails "Trails" [NONE T];
        HeatMap "Heat map" [NONE D] | -;
        LightTheme "Light theme" [];
    }
    "Stage" {
        NewStage "New stage…" [];
        StageSettings "Stage settings" [];
        Rows "Insert or delete rows…" [] | -;
        SelectTool "Select events" [NONE V];
        BrushTool "Brush" [NONE B];
        EraserTool "Eraser" [NONE E];
        LineTool "Line" [NONE L];
        RectangleTool "Rectangle" [NONE R];
        FillTool "Fill" [NONE F];
        PickerTool "Pick tiles" [NONE I];
        MarqueeTool "Select tiles" [NONE M] | -;
        FlipHorizontally "Flip the brush left to right" [NONE X];
        FlipVertically "Flip the brush upside down" [NONE Y];
        RotateBrush "Rotate the brush" [NONE Z];
        Scatter "Scatter at random" [NONE S] | -;
        Grid "Grid" [NONE G];
        Snap "Snap to half cells" [];
        FitWidth "Fit the map's width" [NONE Num0];
    }
    "Play" {
        Play "Play from the playhead" [NONE F5];
        PlayFromStart "Play from the start" [SHIFT F5];
        PlayFromRow "Play from this row" [CTRL F5];
        Watch "Watch or pause" [NONE K] | -;
        StepBack "Step back" [NONE Comma];
        StepForward "Step forward" [NONE Period];
        ToStart "Go to the start" [NONE Home];
        ForgetRecording "Forget the recording" [] | -;
        Invincible "Invincible" [NONE F6];
        KillAll "Kill all" [NONE F7];
        SkipWait "Skip this wait" [NONE F8];
        SlowTime "Slow time" [NONE F9] | -;
        SaveReplay "Save the replay…" [];
        OpenReplay "Open a replay…" [];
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
        self.shortcuts()
            .first()
            .map(|shortcut| match shortcut.logical_key {
                key @ (Key::Comma | Key::Period) => key.symbol_or_name().to_owned(),
                _ => ctx.format_shortcut(shortcut),
            })
            .unwrap_or_default()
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

    pub fn tool(self) -> Option<Tool> {
        Some(match self {
            Self::SelectTool => Tool::Select,
            Self::BrushTool => Tool::Brush,
            Self::EraserTool => Tool::Eraser,
            Self::LineTool => Tool::Line,
            Self::RectangleTool => Tool::Rectangle,
            Self::FillTool => Tool::Fill,
            Self::PickerTool => Tool::Picker,
            Self::MarqueeTool => Tool::Marquee,
            _ => return None,
        })
    }

    pub fn tab(self) -> Option<BottomTab> {
        Some(match self {
            Self::ShowTimeline => BottomTab::Timeline,
            Self::ShowEvents => BottomTab::Events,
            Self::ShowProblems => BottomTab::Problems,
            Self::ShowBalance => BottomTab::Balance,
            Self::ShowHistory => BottomTab::History,
            _ => return None,
        })
    }

    /// The option that it switches, if it is that kind of command.
    pub fn option(self, options: &mut Options) -> Option<&mut bool> {
        Some(match self {
            Self::ProjectPanel => &mut options.project_panel,
            Self::PlaytestPanel => &mut options.playtest_panel,
            Self::InspectorPanel => &mut options.inspector_panel,
            Self::BottomPanel => &mut options.bottom_panel,
            Self::Hitboxes => &mut options.hitboxes,
            Self::Paths => &mut options.paths,
            Self::States => &mut options.states,
            Self::Trails => &mut options.trails,
            Self::HeatMap => &mut options.heat_map,
            Self::LightTheme => &mut options.light,
            Self::Grid => &mut options.grid,
            Self::Snap => &mut options.snap,
            _ => return None,
        })
    }
}
