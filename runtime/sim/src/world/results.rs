//! The score and the end of a stage.

use super::Cap;
use crate::Setup;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Results {
    pub outcome: Outcome,
    pub score: u64,
    pub enemies_killed: u32,
    pub enemies_missed: u32,
    pub enemies_crashed: u32,
    /// The ship's bullets, bombs' included.
    pub shots_fired: u64,
    /// Those of them that hurt an enemy.
    pub shots_hit: u64,
    pub grazes: u64,
    /// The boss cards that have begun, and those of them that were captured.
    #[serde(skip_serializing_if = "is_zero")]
    pub cards_played: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub cards_captured: u32,
    pub retries: u32,
    pub lives_lost: u32,
    pub bombs_used: u32,
    /// The hits that invincibility let pass.
    pub hits_ignored: u64,
    /// The enemies' bullets so far.
    pub bullets_fired: u64,
    /// The most enemy bullets alive at once.
    pub peak_bullets: usize,
    pub caps: Vec<Cap>,
    /// The part of the score that an arcade run brought into the stage.
    #[serde(skip)]
    pub carried: u64,
    /// The score that each continue has given up.
    #[serde(skip)]
    pub forfeited: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Unfinished,
    Won,
    Lost,
    GaveUp,
}

impl Results {
    pub(super) fn at_start(setup: &Setup) -> Self {
        Self {
            score: setup.score,
            carried: setup.score,
            retries: setup.retries,
            lives_lost: setup.lives_lost,
            bombs_used: setup.bombs_used,
            ..Self::default()
        }
    }

    pub fn continues(&self) -> u32 {
        self.forfeited.len() as u32
    }

    /// What has been scored in this stage, on any credit.
    pub fn score_gained(&self) -> u64 {
        self.forfeited.iter().copied().fold(self.score, u64::saturating_add).saturating_sub(self.carried)
    }

    /// Adds all that is counted afresh in each stage.
    pub(crate) fn add_counts(&mut self, other: &Self) {
        self.enemies_killed += other.enemies_killed;
        self.enemies_missed += other.enemies_missed;
        self.enemies_crashed += other.enemies_crashed;
        self.shots_fired += other.shots_fired;
        self.shots_hit += other.shots_hit;
        self.grazes += other.grazes;
        self.lives_lost = self.lives_lost.saturating_add(other.lives_lost);
        self.bombs_used = self.bombs_used.saturating_add(other.bombs_used);
        self.cards_played += other.cards_played;
        self.cards_captured += other.cards_captured;
        self.hits_ignored += other.hits_ignored;
        self.bullets_fired += other.bullets_fired;
        self.peak_bullets = self.peak_bullets.max(other.peak_bullets);
        for cap in &other.caps {
            if !self.caps.contains(cap) {
                self.caps.push(*cap);
            }
        }
    }

    /// The part of the ship's bullets that hurt an enemy.
    pub fn hit_ratio(&self) -> f64 {
        self.shots_hit as f64 / self.shots_fired.max(1) as f64
    }
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde hands over a reference")]
fn is_zero(count: &u32) -> bool {
    *count == 0
}
