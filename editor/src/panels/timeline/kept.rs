//! What a lane has worked out from the run, kept from frame to frame.

use std::sync::{Arc, Weak};

use egui::Rect;

use super::{Axis, Lane};
use crate::playtest::Forecast;

/// A long run has far more ticks and events than a lane has pixels, and most frames show the same as the last.
#[derive(Default)]
pub struct Kept<T> {
    value: T,
    forecast: Weak<Forecast>,
    place: Option<(Axis, Rect)>,
}

impl<T> Kept<T> {
    /// `work_out` runs only if the lane has another run, zoom or place than the last time.
    pub fn get(&mut self, lane: &Lane, work_out: impl FnOnce() -> T) -> &T {
        let forecast = Arc::downgrade(lane.forecast);
        let place = Some((lane.axis, lane.rect));
        if !self.forecast.ptr_eq(&forecast) || self.place != place {
            *self = Self { value: work_out(), forecast, place };
        }
        &self.value
    }
}
