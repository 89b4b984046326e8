//! Which thread waits when there are more of them than cores.

use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};

/// Both are below that of the window, and of the run that it shows.
#[derive(Clone, Copy)]
pub enum Priority {
    Low,
    Lowest,
}

/// From 0 to 99. This is below the usual one on Linux, Windows and macOS alike.
const LOW: u8 = 25;

impl Priority {
    pub fn give_to_this_thread(self) {
        let priority = match self {
            Self::Low => ThreadPriority::Crossplatform(ThreadPriorityValue::try_from(LOW).expect("it is in range")),
            Self::Lowest => ThreadPriority::Min,
        };
        // Where the system refuses, the work is still done, only less politely.
        _ = set_current_thread_priority(priority);
        // Or it would first use up the turn that it was given at its old priority.
        std::thread::yield_now();
    }
}
