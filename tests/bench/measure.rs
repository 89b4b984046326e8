//! Processor time and peak memory. Each is the best of many repeats, since other programs only ever add to them.

use std::hint::black_box;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use wait4::Wait4;

use crate::Outcome;

const LEAST_REPEATS: u32 = 3;
const REPEAT_FOR: Duration = Duration::from_secs(1);

/// This thread's time for one call.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ThreadTime::now();
    black_box(work());
    start.elapsed()
}

pub fn best_time<T>(mut work: impl FnMut() -> T) -> Duration {
    repeats().map(|_| time(&mut work)).min().unwrap_or_default()
}

pub fn repeats() -> impl Iterator<Item = u32> {
    let start = Instant::now();
    (0..).take_while(move |done| *done < LEAST_REPEATS || start.elapsed() < REPEAT_FOR)
}

/// What a program took, in all of its threads and in the kernel.
#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    pub bytes: f64,
}

/// Runs a program that must end with this exit status. It is made anew each time, so that it can name a new output.
pub fn best_usage(status: i32, command: impl Fn(u32) -> Command) -> Outcome<Usage> {
    repeats().try_fold(Usage { seconds: f64::MAX, bytes: f64::MAX }, |best, repeat| {
        let Usage { seconds, bytes } = usage(status, &command(repeat))?;
        Ok(Usage { seconds: best.seconds.min(seconds), bytes: best.bytes.min(bytes) })
    })
}

/// By way of GNU `time`, because a child of this process would start with this process's peak memory.
fn usage(status: i32, command: &Command) -> Outcome<Usage> {
    let mut child = Command::new("time")
        .args(["--format", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| format!("GNU time cannot be run: {error}"))?;
    let said = read_to_string(child.stderr.take().ok_or("There is no pipe.")?)?;
    let ended = child.wait4()?;
    if ended.status.code() != Some(status) {
        return Err(format!("{command:?} failed: {said}").into());
    }
    let kibibytes: f64 = said.lines().last().unwrap_or_default().parse()?;
    Ok(Usage { seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(), bytes: kibibytes * 1024.0 })
}
