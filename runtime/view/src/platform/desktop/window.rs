//! Opening a window that can draw scenes.

use curtain_shared::error::Error;
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::{Backends, Instance};

use crate::preferences::DataFolder;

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
    let icon = viewport.icon.clone().unwrap_or_else(|| crate::icon::for_window(crate::icon::curtains()).into());
    let viewport = viewport.with_icon(icon);
    let mut create = Some(create);
    let mut attempt = |backends| {
        let creator: eframe::AppCreator = Box::new(|context| {
            prepare(context);
            let create = create.take().ok_or("the graphics device was lost")?;
            Ok(Box::new(create(context)))
        });
        eframe::run_native(app_id, options(app_id, viewport.clone(), backends), creator)
    };
    // The best of all the backends' devices comes first, but a driver can offer one that then fails to open.
    let mut result = attempt(None);
    for backend in [Backends::VULKAN, Backends::METAL, Backends::DX12, Backends::GL] {
        let has_no_device = matches!(result, Err(eframe::Error::Wgpu(_)));
        if has_no_device && Instance::enabled_backend_features().contains(backend) {
            result = attempt(Some(backend));
        }
    }
    result.map_err(|error| {
        // winit puts the place in its own source before the cause.
        let text = error.to_string();
        let cause =
            text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |(_, cause)| cause);
        Error::system(format!("The window cannot be opened: {cause}"))
    })
}

fn options(app_id: &str, viewport: egui::ViewportBuilder, only: Option<Backends>) -> eframe::NativeOptions {
    let mut options = eframe::NativeOptions {
        viewport: viewport.with_app_id(app_id),
        persistence_path: Some(DataFolder::of_user().0.join(format!("{app_id}-window.ron"))),
        // See `clipboard`.
        clipboard_shortcuts: false,
        // The default menu's Quit ends the program unasked. Without the menu, Cmd+Q is a request to close the window.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    if let (Some(backend), WgpuSetup::CreateNew(setup)) = (only, &mut options.wgpu_options.wgpu_setup) {
        setup.instance_descriptor.backends = backend;
    }
    options
}

/// What [`run`] does to a new window, for one that is made in another way.
pub fn prepare(context: &eframe::CreationContext) {
    if let Some(state) = &context.wgpu_render_state {
        crate::gpu::install(state);
    }
}
