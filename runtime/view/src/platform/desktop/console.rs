//! Being heard on Windows, where a program with a window starts without a console.

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Joins the console of whatever started the program, and says whether stderr leads anywhere.
#[allow(unsafe_code, reason = "the standard library has no way to do this")]
pub fn attach() -> bool {
    // SAFETY: these functions read no memory of ours, and fail cleanly on a handle that is not valid.
    unsafe {
        let open = |stream| Some(GetStdHandle(stream)).filter(|handle| GetFileType(*handle) != FILE_TYPE_UNKNOWN);
        let redirections = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, open(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Joining can undo the shell's `> file`.
        for (stream, handle) in redirections {
            if let Some(handle) = handle {
                SetStdHandle(stream, handle);
            }
        }
        open(STD_ERROR_HANDLE).is_some()
    }
}

pub fn show_failure_of(main: impl FnOnce(&mut (dyn std::io::Write + Send)) -> u8) -> u8 {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        // The editor reports the panics of its other threads itself.
        if std::thread::current().name() == Some("main") {
            show(&panic.to_string());
        }
    }));
    let mut errors = Vec::new();
    let status = main(&mut errors);
    if status != 0 {
        show(&String::from_utf8_lossy(&errors));
    }
    status
}

fn show(errors: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("The program has stopped");
    dialog.set_description(errors.trim()).show();
}
