//! The game's rules, proved through the simulation's public interface.
#![allow(clippy::unwrap_used, reason = "a failed unwrap in a test's helper is a failed test")]

mod attempts;
mod bosses;
mod bot;
mod bullet_steps;
mod bullets;
mod camera;
mod cards;
mod charge;
mod classes;
mod determinism;
mod harness;
mod items;
mod lab;
mod lint;
mod live_formulas;
mod machines;
mod movers;
mod parts;
mod paths;
mod patterns;
mod presets;
mod reactions;
mod reference;
mod ship;
mod slow_time;
mod stage;
mod walls;
mod waves;
