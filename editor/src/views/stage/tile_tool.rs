//! The tools that paint, pick and move tiles.

use curtain_shared::model::{Pair, Point, Stage};
use curtain_view::gpu;
use curtain_view::scene::{Scene, Sheets};
use egui::{Color32, CursorIcon, PointerButton, StrokeKind, Ui};

use super::Surface;
use crate::context::{Brush, Context, Request, Tool};
use crate::edits::tiles::{self, Area, Cell, Layers, Stamp};
use crate::widgets::theme::OVER_ART;

#[derive(Clone, Copy, Default)]
pub enum TileTool {
    #[default]
    Idle,
    /// The brush or the eraser.
    Stroke {
        origin: Cell,
        last: Cell,
        seed: u64,
    },
    /// A line or a rectangle.
    Shape {
        from: Cell,
        to: Option<Cell>,
        seed: u64,
    },
    Picking {
        from: Cell,
    },
    Selecting {
        from: Cell,
    },
    Moving {
        from: Cell,
        area: Area,
        copy: bool,
    },
}

fn cell_at((column, row): Point) -> Cell {
    (column.floor().clamp(-1e6, 1e6) as i32, row.floor().clamp(-1e6, 1e6) as i32)
}

impl TileTool {
    pub(super) fn run(&mut self, ui: &Ui, cx: &mut Context, surface: &Surface) {
        if let Self::Idle = self
            && let Some((button, at)) = surface.pressed
        {
            *self = Self::begin(cx, surface.stage, button, cell_at(at), surface.modifiers.alt);
        }
        if surface.escaped && !matches!(self, Self::Idle) {
            if let Self::Moving { area, .. } = std::mem::take(self) {
                cx.workspace.marquee = Some(area);
            }
            cx.requests.push(Request::AbortGesture);
        }
        self.go_on(cx, surface.stage, cell_at(surface.at), !surface.is_down);
        self.paint_cursor(ui, cx, surface);
        if surface.hovering {
            cx.workspace.hint = hint(cx, surface.stage);
        }
        if !surface.is_down {
            *self = Self::Idle;
        }
    }

    fn begin(cx: &mut Context, stage: &Stage, button: PointerButton, from: Cell, alt: bool) -> Self {
        let tool = cx.workspace.tool;
        let seed = fastrand::u64(..);
        match (button, tool) {
            (PointerButton::Secondary, _) | (PointerButton::Primary, Tool::Picker) => Self::Picking { from },
            (PointerButton::Primary, Tool::Marquee) => match cx.workspace.marquee.filter(|area| area.contains(from)) {
                Some(area) => Self::Moving { from, area, copy: alt },
                None => Self::Selecting { from },
            },
            (PointerButton::Primary, _) if let Some(obstacle) = obstacle(cx, stage) => {
                cx.notice(obstacle);
                Self::Idle
            }
            (PointerButton::Primary, Tool::Line | Tool::Rectangle) => Self::Shape { from, to: None, seed },
            (PointerButton::Primary, Tool::Fill) => {
                let cells = tiles::flood(cx.project, stage, cx.workspace.layer, from);
                paint(cx, "Fill", from, seed, cells);
                Self::Idle
            }
            (PointerButton::Primary, _) => {
                let dab = footprint(cx, from);
                paint(cx, stroke_label(tool), dab.min, seed, dab.cells().collect());
                Self::Stroke { origin: dab.min, last: from, seed }
            }
            _ => Self::Idle,
        }
    }

    fn go_on(&mut self, cx: &mut Context, stage: &Stage, cell: Cell, is_done: bool) {
        match self {
            Self::Stroke { origin, last, seed } if *last != cell => {
                // A stamp of several tiles is laid down whole, edge to edge.
                let size = footprint(cx, cell).size();
                let is_stamp = matches!(cx.workspace.brush, Brush::Stamp(_));
                let aligned = |along: i32, origin: i32, size: u32| {
                    if is_stamp { along - (along - origin).rem_euclid(size as i32) } else { along }
                };
                let mut corners: Vec<_> = tiles::line(*last, cell)
                    .map(|(x, y)| (aligned(x, origin.0, size.0), aligned(y, origin.1, size.1)))
                    .collect();
                corners.dedup();
                let cells = corners.into_iter().flat_map(|corner| Area::at(corner, size).cells()).collect();
                paint(cx, stroke_label(cx.workspace.tool), *origin, *seed, cells);
                *last = cell;
            }
            Self::Shape { from, to, seed } if *to != Some(cell) => {
                let area = Area::between(*from, cell);
                let is_line = cx.workspace.tool == Tool::Line;
                let cells: Vec<_> = if is_line {
                    tiles::line(*from, cell).collect()
                } else {
                    area.within(stage.size()).into_iter().flat_map(Area::cells).collect()
                };
                if let Some(ink) = cx.workspace.ink(area.min, *seed) {
                    cx.edit_from_start(
                        if is_line { "Draw a line" } else { "Draw a rectangle" },
                        move |project, workspace| {
                            tiles::paint(project, &workspace.stage, workspace.layer, &ink, cells);
                        },
                    );
                }
                *to = Some(cell);
            }
            Self::Picking { from } if is_done => {
                if let Some(area) = Area::between(*from, cell).within(stage.size()) {
                    pick(cx, stage, area);
                }
            }
            Self::Selecting { from } => cx.workspace.marquee = Area::between(*from, cell).within(stage.size()),
            &mut Self::Moving { from, area, copy } => {
                let by = (cell.0 - from.0, cell.1 - from.1);
                let moved = Area::at((area.min.0 + by.0, area.min.1 + by.1), area.size()).within(stage.size());
                if moved != cx.workspace.marquee {
                    cx.workspace.marquee = moved;
                    let layers = cx.options.layers(cx.workspace.layer);
                    cx.edit_from_start(if copy { "Copy tiles" } else { "Move tiles" }, move |project, workspace| {
                        tiles::shift(project, &workspace.stage, layers, area, by, copy);
                    });
                }
            }
            _ => {}
        }
    }

    fn paint_cursor(self, ui: &Ui, cx: &Context, &Surface { camera, at, hovering, .. }: &Surface) {
        let painter = ui.painter_at(camera.rect());
        let cell = cell_at(at);
        let outline = |area: Area, fill| {
            let rect = camera
                .rect_of((area.min.0.into(), area.min.1.into()), ((area.max.0 + 1).into(), (area.max.1 + 1).into()));
            painter.rect(
                rect.intersect(camera.rect().expand(4.0)),
                0.0,
                OVER_ART.accent.gamma_multiply(fill),
                (1.5, OVER_ART.accent),
                StrokeKind::Outside,
            );
        };
        if let Some(area) = cx.workspace.marquee {
            outline(area, 0.2);
        }
        match (self, cx.workspace.tool) {
            (Self::Picking { from }, _) => outline(Area::between(from, cell), 0.2),
            (Self::Idle | Self::Stroke { .. }, tool) if hovering => {
                let is_over_marquee = cx.workspace.marquee.is_some_and(|area| area.contains(cell));
                ui.ctx().set_cursor_icon(if is_over_marquee { CursorIcon::Move } else { CursorIcon::Crosshair });
                let area = if tool == Tool::Brush { footprint(cx, cell) } else { Area::between(cell, cell) };
                let shows_stamp = matches!(self, Self::Idle) && tool == Tool::Brush && cx.workspace.scatter.is_none();
                if shows_stamp && let Brush::Stamp(stamp) = &cx.workspace.brush {
                    let sheets = Sheets::new(cx.project, &stamp.tilesets, 0);
                    let mut scene = Scene::default();
                    let (left, top) = camera.visible().0;
                    for ((column, row), tile) in stamp.grids().iter().flat_map(tiles::filled).take(20_000) {
                        let corner = [
                            (f64::from(area.min.0 + column) - left) as f32,
                            (f64::from(area.min.1 + row) - top) as f32,
                        ];
                        sheets.add(&mut scene, tile, corner, Color32::from_white_alpha(190));
                    }
                    gpu::paint(&painter, scene, camera.screen_from_scene());
                }
                outline(area, 0.08);
            }
            _ => {}
        }
    }
}

/// The cells that one dab covers, around the pointer's.
fn footprint(cx: &Context, cell: Cell) -> Area {
    let size = match &cx.workspace.brush {
        _ if cx.workspace.tool == Tool::Eraser => Pair(1, 1),
        Brush::Stamp(stamp) if cx.workspace.scatter.is_none() => stamp.tiles.size().max(Pair(1, 1)),
        Brush::Terrain(tileset, index)
            if cx.project.tilesets.get(tileset).is_some_and(|it| *index >= it.terrains.len()) =>
        {
            Pair(1, 1)
        }
        // Most terrains have no tiles for ground that is one cell wide.
        Brush::Terrain(..) => Pair(2, 2),
        _ => Pair(1, 1),
    };
    Area::at((cell.0 - (size.0 as i32 - 1) / 2, cell.1 - (size.1 as i32 - 1) / 2), size)
}

fn stroke_label(tool: Tool) -> &'static str {
    if tool == Tool::Eraser { "Erase tiles" } else { "Paint tiles" }
}

fn paint(cx: &mut Context, label: &str, origin: Cell, seed: u64, cells: Vec<Cell>) {
    if cx.workspace.tool == Tool::Eraser {
        let layers = cx.options.layers(cx.workspace.layer);
        cx.edit(label, move |project, workspace| tiles::erase(project, &workspace.stage, layers, &cells));
    } else if let Some(ink) = cx.workspace.ink(origin, seed) {
        cx.edit(label, move |project, workspace| tiles::paint(project, &workspace.stage, workspace.layer, &ink, cells));
    }
}

/// Takes tiles from the current layer, or where that has none, from the frontmost that has.
fn pick(cx: &mut Context, stage: &Stage, area: Area) {
    if cx.options.all_layers && cx.workspace.tool == Tool::Picker {
        let stamp = Stamp::from_map(stage, Layers::All, area);
        if !stamp.is_empty() {
            cx.workspace.choose_brush(Brush::Stamp(stamp));
        }
        return;
    }
    let others = (0..stage.layers.len()).rev().filter(|layer| stage.layers[*layer].visible);
    let mut stamps = std::iter::once(cx.workspace.layer)
        .chain(others)
        .map(|layer| (layer, Stamp::from_map(stage, Layers::One(layer), area)));
    if let Some((layer, stamp)) = stamps.find(|(_, stamp)| !stamp.is_empty()) {
        cx.workspace.layer = layer;
        cx.workspace.choose_brush(Brush::Stamp(stamp));
    }
}

/// Why painting would do nothing that can be seen.
fn obstacle(cx: &Context, stage: &Stage) -> Option<&'static str> {
    let is_on_all_layers = match &cx.workspace.brush {
        _ if cx.workspace.tool == Tool::Eraser => cx.options.all_layers,
        Brush::Stamp(stamp) => !stamp.layers.is_empty(),
        Brush::Empty | Brush::Terrain(..) => false,
    };
    match stage.layers.get(cx.workspace.layer) {
        Some(_) if is_on_all_layers => None,
        None => Some("The stage has no layer. Add one in the inspector."),
        Some(layer) if layer.locked => Some("This layer is locked. Unlock it in the inspector."),
        Some(layer) if !layer.visible => Some("This layer is hidden. Show it in the inspector."),
        _ if cx.workspace.tool != Tool::Eraser && cx.workspace.brush == Brush::Empty => {
            Some("Pick tiles in the palette first, or right-click the map.")
        }
        _ => None,
    }
}

fn hint(cx: &Context, stage: &Stage) -> &'static str {
    match cx.workspace.tool {
        Tool::Picker => "Click or drag to pick tiles",
        Tool::Marquee => {
            "Drag to select · Drag the selection to move it, with Alt to copy · Ctrl+C, then Ctrl+V makes it the brush"
        }
        _ if let Some(obstacle) = obstacle(cx, stage) => obstacle,
        Tool::Eraser => "Drag to erase · Escape aborts",
        Tool::Fill => "Click to fill · Right-click picks",
        _ => "Drag to paint · Right-click picks · X and Y flip, Z rotates · Escape aborts",
    }
}
