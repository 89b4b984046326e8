//! The icons, drawn as strokes on a 16 by 16 grid.

use curtain_shared::problem::Problem;

macro_rules! icons {
    ($($name:ident $path:literal $($filled:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Icon { $($name),* }

        impl Icon {
            /// White, to be tinted.
            pub fn image(self) -> egui::Image<'static> {
                let (uri, svg) = match self {$(
                    Self::$name => (
                        concat!("bytes://", stringify!($name), ".svg"),
                        concat!(
                            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16' width='16' height='16' fill='none' ",
                            "stroke='white' stroke-width='1.4' stroke-linecap='round' stroke-linejoin='round'>",
                            "<path d='", $path, "'/>", $("<path fill='white' d='", $filled, "'/>",)? "</svg>",
                        ),
                    ),
                )*};
                egui::Image::from_bytes(uri, svg.as_bytes()).fit_to_exact_size(egui::vec2(15.0, 15.0))
            }
        }
    };
}

icons! {
    Select "M3.5 2l9 6.5-4 .8-2 4z",
    Brush "M13.5 2.5l-6.5 6.5" "M6 9.5c-2.5 0-1.5 3-3.5 3.7 3 1 5.5-.7 4.7-2.8z",
    Eraser "M6 13.5l-3.5-3.5 7-7.5 4.5 4.5-6.5 6.5zM5.5 7l4.3 4.2M6 13.5h8",
    Line "M3 13l10-10" "M2.5 12.5h1v1h-1zM12.5 2.5h1v1h-1z",
    Rectangle "M2.5 3.5h11v9h-11z",
    Fill "M7 2l5 5-5 5-4.5-4.5 5-4M2.7 7.5h8.8" "M13.3 10.5l1 2a1.1 1.1 0 1 1-2 0z",
    Picker "M10 6l-6.5 6-1 1.5 1.5-.7 6.8-6M8.5 4.5l3 3" "M10.3 5l2-2.3 1.2 1.2-2.3 2z",
    Marquee "M2.5 5V2.5H5M7 2.5h2M11 2.5h2.5V5M13.5 7v2M13.5 11v2.5H11M9 13.5H7M5 13.5H2.5V11M2.5 9V7",
    Scatter "M2.5 2.5h11v11h-11zM5.5 5.5h.1M10.5 5.5h.1M8 8h.1M5.5 10.5h.1M10.5 10.5h.1",
    FlipHorizontal "M8 2v12M10.5 4.5l3.5 7h-3.5z" "M5.5 4.5l-3.5 7h3.5z",
    FlipVertical "M2 8h12M4.5 10.5l7 3.5v-3.5z" "M4.5 5.5l7-3.5v3.5z",
    Rotate "M13 8.5a5 5 0 1 1-1.7-4.2L13 6M13 2.5V6H9.5",
    Reset "M3 8.5a5 5 0 1 0 1.7-4.2L3 6M3 2.5V6h3.5",
    Pivot "M8 4.5a3.5 3.5 0 1 0 .01 0M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 8h.1",
    Hud "M2 3h12v10H2zM10 3v10M4 5.5h3M11.5 6h1M11.5 8.5h1",
    Grid "M2 6h12M2 10h12M6 2v12M10 2v12",
    Snap "M3.5 2.5v6a4.5 4.5 0 0 0 9 0v-6h-3v6a1.5 1.5 0 0 1-3 0v-6zM3.5 5h3M9.5 5h3",
    Play "" "M4.5 3l8 5-8 5z",
    Pause "" "M4.5 3.5h1.5v9h-1.5zM10 3.5h1.5v9H10z",
    StepBack "M4 3.5v9" "M12 4l-5 4 5 4z",
    StepForward "M12 3.5v9" "M4 4l5 4-5 4z",
    ToStart "M2.5 3.5v9M8 4L4.5 8 8 12M13 4L9.5 8l3.5 4",
    Gamepad "M4.5 4.5h7c2 0 3.8 7.5 1.5 7.5-1.2 0-1.8-2-3-2H6c-1.2 0-1.8 2-3 2-2.3 0-.5-7.5 1.5-7.5zM5 6.3v2M4 7.3h2M11 7.3h.1",
    Loop "M3 8V7a2 2 0 0 1 2-2h8l-2-2M13 8v1a2 2 0 0 1-2 2H3l2 2",
    Add "M8 3v10M3 8h10",
    Remove "M4 4l8 8M12 4l-8 8",
    Delete "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
    Duplicate "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
    Cut "M4.5 2l6 9M11.5 2l-6 9M4.3 10.5a1.8 1.8 0 1 0 .01 0M11.7 10.5a1.8 1.8 0 1 0 .01 0",
    Paste "M5.5 3.5h-2v10h9v-10h-2M5.5 2.5h5v2.5h-5z",
    Up "M4 10l4-4 4 4",
    Down "M4 6l4 4 4-4",
    More "M3.5 8h.1M8 8h.1M12.5 8h.1" "M3.2 7.7h.6v.6h-.6zM7.7 7.7h.6v.6h-.6zM12.2 7.7h.6v.6h-.6z",
    Visible "M1.5 8C4.5 2.5 11.5 2.5 14.5 8 11.5 13.5 4.5 13.5 1.5 8z" "M8 6.8a1.2 1.2 0 1 0 .01 0z",
    Hidden "M2 7c3 4.5 9 4.5 12 0M4 9.3L2.8 11M8 10.5v2M12 9.3l1.2 1.7",
    Locked "M5.5 7V5a2.5 2.5 0 0 1 5 0v2" "M4 7.5h8v5.5H4z",
    Unlocked "M5.5 7V4.5a2.5 2.5 0 0 1 4.8-1M4 7.5h8v5.5H4z",
    Stage "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
    Class "M2.5 12V8.5l2-3h7l2 3V12M4.5 11.5h7M5.5 5.5l-1-2.5M10.5 5.5l1-2.5M6 8.5h.1M10 8.5h.1M5.5 11.5v2M10.5 11.5v2",
    Ship "M8 2l5 11-5-2.5L3 13z",
    Item "M3 3h10v10H3z" "M8 6l2 2-2 2-2-2z",
    Ranks "M3.5 13V10M8 13V6.5M12.5 13V3",
    Image "M2.5 3h11v10h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3M10.5 6h.1",
    Sound "M2.5 6h2.5l3.5-3v10L5 10H2.5zM11 6c1 1 1 3 0 4M12.8 4c2 2 2 6 0 8",
    Music "M6 12V3.5l7-1.2V10.5" "M4.6 10.6a1.4 1.4 0 1 0 .01 0zM11.6 9.2a1.4 1.4 0 1 0 .01 0z",
    Settings "M2.5 4.5h11M2.5 11.5h11M2.5 8h11M5.5 3v3M10.5 6.5v3M7 10v3",
    Message "M2.5 3h11v7.5H7.5l-3 3v-3h-2z",
    Speed "M4 8l4-4 4 4M4 12.5l4-4 4 4",
    Zone "M8 2a6 6 0 1 0 .01 0zM8.7 4.8L6.3 8.3h3.4l-2.4 3",
    Bomb "M10 6l2-2.5 2 .5" "M7 5.5a4 4 0 1 0 .01 0z",
    Path "M3 13c0-8 10-2 10-10" "M2.5 12.5h1v1h-1zM12.5 2.5h1v1h-1z",
    Error "M8 2a6 6 0 1 0 .01 0zM6 6l4 4M10 6l-4 4",
    Warning "M8 2.3l6.3 11H1.7zM8 6.5v3M8 11.4h.1",
    Check "M3 8.5l3.5 3.5 6.5-7.5",
    Pattern "M8 2.3h.1M12 4h.1M13.7 8h.1M12 12h.1M8 13.7h.1M4 12h.1M2.3 8h.1M4 4h.1" "M8 6.6a1.4 1.4 0 1 0 .01 0z",
    Grip "M6 4h.1M10 4h.1M6 8h.1M10 8h.1M6 12h.1M10 12h.1",
    Formula "M8.5 3c-2.5-1-2.5 1.5-3 5s-.5 6-3 5M3.5 6.5h4.5M9.5 8l4 4.5M13.5 8l-4 4.5",
    Link "M6.5 9.5l3-3M7.3 4.7l1.2-1.2a2.8 2.8 0 0 1 4 4l-1.2 1.2M8.7 11.3l-1.2 1.2a2.8 2.8 0 0 1-4-4l1.2-1.2",
    Unlink "M7.3 4.7l1.2-1.2a2.8 2.8 0 0 1 4 4l-1.2 1.2M8.7 11.3l-1.2 1.2a2.8 2.8 0 0 1-4-4l1.2-1.2M2.5 2.5l2 2M13.5 13.5l-2-2",
    Layers "M8 2.5l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 10.8l6 3 6-3",
    Quit "M7 2.5H3v11h4M7 8h7M11.5 5.5L14 8l-2.5 2.5",
    Fit "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
}

impl Icon {
    pub fn of_problem(problem: &Problem) -> Self {
        if problem.is_error() { Self::Error } else { Self::Warning }
    }

    pub fn paint(self, painter: &egui::Painter, rect: egui::Rect, colour: egui::Color32) {
        if let Ok(egui::load::TexturePoll::Ready { texture }) =
            self.image().fit_to_exact_size(rect.size()).load_for_size(painter.ctx(), rect.size())
        {
            painter.image(texture.id, rect, egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), colour);
        }
    }
}
