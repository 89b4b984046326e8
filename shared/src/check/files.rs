//! The faults of a project's files. An image or a sound that nothing uses stops nothing, so its fault is a warning.

use crate::error::Error;
use crate::files::Source;
use crate::model::{Asset, AssetKind, Pair, Project};
use crate::part::Part;
use crate::problem::{Problem, Severity};
use crate::uses::used_assets;

/// The faults of the files, and of the values in `project`, which may have edits.
pub fn check_source(source: &Source, project: &Project) -> Vec<Problem> {
    let mut problems = check_loading(source, project);
    for problem in super::check(project) {
        let truer_cause = source.why_unread(project, &problem.path);
        problems.push(match truer_cause {
            Some(cause) => cause.at(problem.path),
            None => problem,
        });
    }
    problems
}

/// Why each broken file did not load.
fn check_loading(source: &Source, project: &Project) -> Vec<Problem> {
    if source.broken.is_empty() {
        return Vec::new();
    }
    let used = used_assets(project);
    let judge = |(part, problem): (&Part, &Problem)| match part {
        Part::Asset(path) if !used.contains(path.as_str()) => as_unused(problem.clone()),
        _ => problem.clone(),
    };
    source.broken.iter().map(judge).collect()
}

/// The images and sounds that cannot be shown or played.
///
/// It decodes all that is used, which is slow, but only once for each file's content.
pub fn check_media(project: &Project) -> Vec<Problem> {
    #[cfg_attr(not(feature = "sound"), allow(unused_mut))]
    let mut problems = undecodable(project);
    #[cfg(feature = "sound")]
    problems.extend(empty_loops(project));
    problems
}

#[cfg(feature = "sound")]
fn empty_loops(project: &Project) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (file, settings) in project.sounds.iter() {
        if settings.loop_start.is_none() && settings.loop_end.is_none() {
            continue;
        }
        let Some(Ok(facts)) = project.asset(file).map(Asset::sound_facts) else { continue };
        let looped = facts.loop_with(settings);
        if looped.is_empty() {
            let [start, end] = [looped.start, looped.end].map(|frames| facts.seconds(frames));
            let error =
                Error::invalid(format!("The loop starts at {start} s, which is not before its end at {end} s."));
            let field = if settings.loop_start.is_some() { "loop_start" } else { "loop_end" };
            problems.push(error.at(crate::path!["sounds", file.as_str(), field]));
        }
    }
    problems
}

fn undecodable(project: &Project) -> Vec<Problem> {
    // Finding what is used takes a walk through the project, which every edit after the first can be spared.
    if project.assets.values().all(Asset::is_known_to_be_whole) || are_few_and_whole(project) {
        return Vec::new();
    }
    let used = used_assets(project);
    let mut pixels_left = crate::limits::IMAGE_PIXELS;
    let mut problems = Vec::new();
    for (path, asset) in project.assets.iter() {
        let Some(kind) = AssetKind::of(path) else { continue };
        let is_used = used.contains(path.as_str());
        if is_used && kind == AssetKind::Image {
            // Too many pixels are an error of their own, which must come quickly.
            let pixels = asset.image_size().map_or(0, Pair::area);
            let Some(left) = pixels_left.checked_sub(pixels) else { break };
            pixels_left = left;
        }
        let verdict = if is_used { asset.verify_whole(kind) } else { asset.verify_start(kind) };
        if let Err(cause) = verdict {
            let problem = Error::from(cause).at(Part::Asset(path.clone()).path());
            problems.push(if is_used { problem } else { as_unused(problem) });
        }
    }
    problems
}

/// Whether the assets are so small that decoding them all is as quick as finding out which are used, and none fails.
fn are_few_and_whole(project: &Project) -> bool {
    const FEW: u64 = 1 << 20;
    let size = |asset: &Asset| asset.bytes().len() as u64 + asset.image_size().map_or(0, Pair::area);
    let is_whole = |path: &str, asset: &Asset| AssetKind::of(path).is_none_or(|kind| asset.verify_whole(kind).is_ok());
    project.assets.values().map(size).sum::<u64>() <= FEW
        && project.assets.iter().all(|(path, asset)| is_whole(path, asset))
}

fn as_unused(problem: Problem) -> Problem {
    let message = format!("Nothing uses this file. {}", problem.message);
    Problem { severity: Severity::Warning, message, ..problem }
}
