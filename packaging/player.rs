//! `cargo player TARGET…` builds the player for other systems, into `target/players`, where the editor looks for them.

mod order;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn Error>>;

const WASM: &str = "wasm32-unknown-unknown";
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const LINUX: &str = "x86_64-unknown-linux-gnu";

fn main() -> ExitCode {
    let targets: Vec<_> = env::args().skip(1).collect();
    if targets.is_empty() || targets.iter().any(|name| !["web", "windows", "linux"].contains(&name.as_str())) {
        eprintln!("Usage: cargo player web|windows|linux…");
        return ExitCode::from(2);
    }
    if let Err(cause) = targets.iter().try_for_each(|target| build(target)) {
        eprintln!("error: {cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build(target: &str) -> Outcome {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("There is no checkout.")?;
    let builds = env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(root.join("target")), std::path::absolute)?;
    let folders = Folders { root: root.to_owned(), player: builds.join("players").join(target), builds };
    fs::create_dir_all(&folders.player)?;
    match target {
        "web" => folders.build_page()?,
        "windows" => folders.build_program("curtain-player.exe", (!cfg!(windows)).then_some(WINDOWS))?,
        _ => folders.build_program("curtain-player", (!cfg!(target_os = "linux")).then_some(LINUX))?,
    }
    println!("Built the {target} player in {}.", folders.player.display());
    Ok(())
}

struct Folders {
    root: PathBuf,
    builds: PathBuf,
    player: PathBuf,
}

impl Folders {
    fn build_page(&self) -> Outcome {
        self.cargo("rustc --package curtain-player --lib --crate-type cdylib --profile web", Some(WASM))?;
        let mut bindgen = Bindgen::new();
        bindgen.input_path(self.builds.join(WASM).join("web/curtain_player.wasm")).out_name("curtain-player");
        bindgen.web(true)?.remove_name_section(true).remove_producers_section(true).omit_default_module_path(true);
        let mut output = bindgen.generate_output()?;
        fs::write(self.player.join("curtain-player.js"), output.js())?;
        fs::write(self.player.join("curtain-player.wasm"), order::sort_functions(&output.wasm_mut().emit_wasm())?)?;
        for file in ["index.html", "page.js"] {
            fs::copy(self.root.join("runtime/player/web").join(file), self.player.join(file))?;
        }
        Ok(())
    }

    /// Without a triple, it is for this system.
    fn build_program(&self, file: &str, triple: Option<&str>) -> Outcome {
        // With the whole workspace's features, its libraries are built once for it and the editor.
        self.cargo("build --release --workspace --bin curtain-player", triple)?;
        fs::copy(self.builds.join(triple.unwrap_or_default()).join("release").join(file), self.player.join(file))?;
        Ok(())
    }

    fn cargo(&self, words: &str, triple: Option<&str>) -> Outcome {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&self.root).args(words.split(' ')).arg("--locked").arg("--target-dir").arg(&self.builds);
        if cargo.args(triple.iter().flat_map(|triple| ["--target", triple])).status()?.success() {
            return Ok(());
        }
        Err(match triple {
            Some(WASM) => format!("The player was not built. It needs `rustup target add {WASM}`."),
            Some(triple) => {
                format!(
                    "The player was not built. It needs `rustup target add {triple}`, and a linker for that system."
                )
            }
            None => "The player was not built.".to_owned(),
        }
        .into())
    }
}
