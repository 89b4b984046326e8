//! Opening a window that can draw scenes.

use curtain_shared::error::Error;

/// Runs an app until its window closes. An error says in one line why there is no window.
pub fn run<A: eframe::App + 'static>(
    app_id: &str,
    viewport: egui::ViewportBuilder,
    create: impl FnOnce(&eframe::CreationContext) -> A,
) -> Result<(), Error> {
    let has_display =
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|v| !v.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        return Err(Error::system(
            "There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set.",
        ));
    }
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../packaging/curtain.png")).unwrap_or_default();
    let options = eframe::NativeOptions {
        viewport: viewport.with_app_id(app_id).with_icon(icon),
        persistence_path: Some(crate::preferences::DataFolder::of_user().0.join(format!("{app_id}-window.ron"))),
        // See `clipboard`.
        clipboard_shortcuts: false,
        // The default menu's Quit ends the program unasked. Without the menu, Cmd+Q is a request to close the window.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let creator: eframe::AppCreator = Box::new(|context| {
        prepare(context);
        Ok(Box::new(create(context)))
    });
    eframe::run_native(app_id, options, creator).map_err(|error| {
        // winit puts the place in its own source before the cause.
        let text = error.to_string();
        let cause =
            text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |(_, cause)| cause);
        Error::system(format!("The window cannot be opened: {cause}"))
    })
}

/// What [`run`] does to a new window, for one that is made in another way.
pub fn prepare(context: &eframe::CreationContext) {
    if let Some(state) = &context.wgpu_render_state {
        crate::gpu::install(state);
    }
}
