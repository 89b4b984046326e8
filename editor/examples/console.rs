//! Stands beside `curtain.exe` as `curtain.com`, which Windows' shells prefer.
//!
//! They do not wait for a program with a window, so its output would come after the next prompt. They wait for this.

use std::process::{Command, exit};

fn main() -> std::io::Result<()> {
    let editor = std::env::current_exe()?.with_file_name("curtain.exe");
    exit(Command::new(editor).args(std::env::args_os().skip(1)).status()?.code().unwrap_or(1))
}
