//! The `<class:count:period:sync[:stop]>` way to write a generator.

use super::Generator;
use crate::error::Error;
use crate::limits;

impl Generator {
    /// Every generator tag in `text`, in order. Other text is passed over, and so are tags with under four parts.
    pub fn from_shorthand(text: &str) -> impl Iterator<Item = Result<Self, Error>> {
        let tags = text.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
        tags.filter_map(|tag| {
            let parts: Vec<_> = tag.split(':').map(str::trim).collect();
            (parts.len() >= 4).then(|| from_parts(&parts).map_err(|cause| cause.about(format!("<{tag}>"))))
        })
    }
}

fn from_parts(parts: &[&str]) -> Result<Generator, Error> {
    let (class, count, period, sync, stop) = match *parts {
        [class, count, period, sync] | [class, count, period, sync, ""] => (class, count, period, sync, "false"),
        [class, count, period, sync, stop] => (class, count, period, sync, stop),
        _ => return Err(Error::malformed("write <class:count:period:sync> or <class:count:period:sync:stop>")),
    };
    if class.is_empty() {
        return Err(Error::malformed("the class is missing"));
    }
    let number = |name: &str, text: &str, min: u32, max: u32| {
        let number = text.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && (min.into()..=max.into()).contains(n));
        number
            .map(|n| n as u32)
            .ok_or_else(|| Error::malformed(format!("the {name} must be a whole number from {min} to {max}")))
    };
    let flag = |name: &str, text: &str| {
        text.to_lowercase().parse().map_err(|_| Error::malformed(format!("{name} must be true or false")))
    };
    Ok(Generator {
        class: class.to_owned(),
        count: number("count", count, 1, limits::GENERATOR_COUNT)?,
        period: number("period", period, 0, limits::RUN_TICKS)?,
        sync: flag("sync", sync)?,
        stop: flag("stop", stop)?,
        ..Generator::default()
    })
}
