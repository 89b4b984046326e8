//! The build script of both programs. It gathers the notices of the libraries and fonts that go into one, for its system.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// `editor/src/export/licences.rs` looks for these.
const FIRST_LINE: &str = "======== Licences of the libraries and fonts in this program ========";
const LAST_LINE: &str = "======== End of the licences ========";

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Library {
    name: String,
    version: String,
    licence: String,
    repository: String,
}

fn main() -> Outcome<()> {
    let lock_file = env::current_dir()?.ancestors().map(|folder| folder.join("Cargo.lock")).find(|file| file.exists());
    println!("cargo::rerun-if-changed={}", lock_file.unwrap_or_else(|| "Cargo.toml".into()).display());
    // A program without notices still runs. An export with it says what it lacks.
    let notices = notices().unwrap_or_else(|cause| {
        println!("cargo::warning=The libraries' licences could not be gathered: {cause}");
        String::new()
    });
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), notices)?)
}

fn notices() -> Outcome<String> {
    let mut text = format!("{FIRST_LINE}\n\nEach is listed with its licence, its authors and where its source is.\n");
    text += "The licences' texts and copyright notices follow the list.\n\n";
    text += "The Rust standard library: MIT OR Apache-2.0. The Rust Project Developers. https://www.rust-lang.org\n";
    // By their words alone, as many copies differ only in their layout.
    let mut texts: BTreeMap<String, (String, BTreeSet<String>)> = BTreeMap::new();
    for Library { name, version, licence, repository } in libraries()? {
        let folder = source_folder(&format!("{name}-{version}"))?;
        writeln!(text, "{name} {version}: {licence}. {}{repository}", authors(&folder)?)?;
        for file in notice_files(&folder, &licence)? {
            let notice = String::from_utf8_lossy(&fs::read(file)?).replace('\r', "").trim().to_owned();
            let words = notice.replace("https:", "http:").split_whitespace().collect();
            let (_, users) = texts.entry(words).or_insert((notice, BTreeSet::new()));
            users.insert(name.clone());
        }
    }
    for (notice, users) in texts.into_values() {
        writeln!(text, "\n-------- {} --------\n\n{notice}", Vec::from_iter(users).join(", "))?;
    }
    writeln!(text, "\n{LAST_LINE}")?;
    Ok(text)
}

/// Other people's crates that are linked into this package.
fn libraries() -> Outcome<Vec<Library>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["tree", "--frozen", "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}|{l}|{r}|"])
        .args(["--package", &env::var("CARGO_PKG_NAME")?, "--target", &env::var("TARGET")?])
        .args(["--no-default-features", "--features", &env::var("CARGO_CFG_FEATURE")?])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).replace('\n', " ").into());
    }
    let mut libraries = BTreeMap::new();
    for line in String::from_utf8(output.stdout)?.lines().filter(|line| !line.starts_with("curtain")) {
        let [package, licence, repository, _] = line.split('|').collect::<Vec<_>>()[..] else { continue };
        let (name, version) = package.split_once(" v").ok_or("cargo's list is in another form")?;
        let [name, version, licence, repository] = [name, version, licence, repository].map(str::to_owned);
        libraries.insert((name.clone(), version.clone()), Library { name, version, licence, repository });
    }
    Ok(libraries.into_values().collect())
}

fn source_folder(package: &str) -> Outcome<PathBuf> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = cargo_home.ok_or("there is no home folder")?.join("registry/src").read_dir()?;
    let found = registries.flatten().map(|registry| registry.path().join(package)).find(|folder| folder.is_dir());
    Ok(found.ok_or_else(|| format!("the source of {package} is not in cargo's folder"))?)
}

/// Some crates come without a licence file, and then this is all that says whose they are.
fn authors(folder: &Path) -> Outcome<String> {
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    let Some((_, rest)) = manifest.split_once("\nauthors = [") else { return Ok(String::new()) };
    let list = rest.split_once("]\n").map_or("", |(list, _)| list);
    let names = list.split('"').skip(1).step_by(2).filter_map(|author| author.split('<').next());
    Ok(names.map(|name| name.trim().to_owned() + ". ").collect())
}

fn notice_files(folder: &Path, licence: &str) -> Outcome<Vec<PathBuf>> {
    // Of two licences to choose from, the one that asks less is enough.
    let is_choice = (licence.contains(" OR ") || licence.contains('/')) && !licence.contains(" AND ");
    let passed_over = if licence.contains("MIT") { "APACHE" } else { "GPL" };
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let capitals = name.to_uppercase();
        let is_notice = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| capitals.starts_with(start));
        if is_notice && !(is_choice && capitals.contains(passed_over)) {
            files.push(folder.join(name));
        }
    }
    let beside_fonts = folder.join("fonts").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    files.extend(beside_fonts.filter(|file| file.extension().is_some_and(|ending| ending == "txt")));
    files.retain(|file| file.is_file());
    Ok(files)
}
