//! Where running steps have got to. All of it lies in a few flat lists, so that a world stays cheap to clone.

use std::num::NonZeroU32;

use crate::game::{Address, Datum, Local, Signals};
use crate::math::Time;
use crate::world::budget::{Budget, Cap};
use crate::world::mail::Letter;

#[derive(Clone, Default)]
pub struct Threads {
    all: Vec<Thread>,
    unused: Vec<ThreadId>,
    frames: Vec<Frame>,
    /// By their number of locals, since a frame keeps its place among those.
    free_frames: Vec<Vec<FrameId>>,
    locals: Vec<Datum>,
}

/// The threads of one bullet, or of one use of a pattern.
#[derive(Clone, Copy)]
pub struct Script {
    pub(super) first: Option<ThreadId>,
    /// When the first of them goes on.
    pub(super) due: Time,
    /// The signals that any of them waits for.
    pub(super) awaits: Signals,
}

/// One line of steps. Each branch of a Together is one.
#[derive(Clone, Copy)]
pub struct Thread {
    pub at: Address,
    pub frame: FrameId,
    /// The time that its steps have got to.
    pub due: Time,
    /// What Yield steps have taken out of the next wait.
    pub debt: Time,
    pub awaits: Signals,
    /// It has done nothing since a wait ended.
    pub has_just_waited: bool,
    pub volleys: u32,
    pub last_direction: Option<f64>,
    pub last_speed: Option<f32>,
    pub next: Option<ThreadId>,
}

/// One run of a pattern, or of a bullet's steps.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Where to go on once it ends.
    pub caller: Option<(FrameId, Address)>,
    /// How many calls led to it.
    pub depth: usize,
    pub began: Time,
    first_local: usize,
    locals: usize,
    is_in_use: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ThreadId(NonZeroU32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FrameId(u32);

impl Script {
    pub const ENDED: Self = Self { first: None, due: Time::NEVER, awaits: Signals::NONE };

    pub fn has_ended(&self) -> bool {
        self.first.is_none()
    }

    pub fn due(&self) -> Time {
        self.due
    }

    /// Whether its time has come, or a signal that it waits for may have.
    pub(in crate::world) fn is_due(&self, now: Time, letters: &[Letter]) -> bool {
        self.due <= now || self.awaits != Signals::NONE && letters.iter().any(|letter| self.awaits.meets(letter.signal))
    }

    pub fn awaits(&self, signals: Signals) -> bool {
        self.awaits.meets(signals)
    }
}

impl Thread {
    pub(super) fn new(at: Address, frame: FrameId, due: Time) -> Self {
        Self {
            at,
            frame,
            due,
            debt: Time::ZERO,
            awaits: Signals::NONE,
            has_just_waited: false,
            volleys: 0,
            last_direction: None,
            last_speed: None,
            next: None,
        }
    }
}

impl Threads {
    pub fn has_any(&self) -> bool {
        self.all.len() > self.unused.len()
    }

    /// Gives a script one more thread, ahead of its others, whose first locals are copies of another frame's.
    pub(in crate::world) fn start(
        &mut self,
        budget: &mut Budget,
        script: &mut Script,
        (entry, locals): (Address, usize),
        due: Time,
        inherits: Option<FrameId>,
    ) {
        let Some(frame) = self.new_frame(budget, locals, due) else { return };
        if let Some(source) = inherits.map(|source| self.frames[source.0 as usize]) {
            let copied = source.first_local..source.first_local + source.locals.min(locals);
            self.locals.copy_within(copied, self.frames[frame.0 as usize].first_local);
        }
        script.first = Some(self.add(Thread { next: script.first, ..Thread::new(entry, frame, due) }));
        script.due = script.due.min(due);
    }

    pub fn stop(&mut self, script: &mut Script) {
        let mut next = script.first;
        while let Some(id) = next {
            let thread = self.get(id);
            // Branches share the frames that they were started in, so another may have freed these.
            let mut frame = Some(thread.frame);
            while let Some(id) = frame.filter(|id| self.frame(*id).is_in_use) {
                self.free_frame(id);
                frame = self.frame(id).caller.map(|(caller, _)| caller);
            }
            self.free(id);
            next = thread.next;
        }
        *script = Script::ENDED;
    }

    pub fn of(&self, script: Script) -> impl Iterator<Item = Thread> {
        std::iter::successors(script.first.map(|id| self.get(id)), |thread| thread.next.map(|id| self.get(id)))
    }

    #[inline]
    pub fn locals(&self, frame: FrameId) -> &[Datum] {
        let frame = self.frame(frame);
        &self.locals[frame.first_local..][..frame.locals]
    }

    /// Roughly the bytes that it takes.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.frames) + size_of_val(&*self.locals)
    }

    #[inline]
    pub(super) fn local_mut(&mut self, frame: FrameId, local: Local) -> &mut Datum {
        let first = self.frame(frame).first_local;
        &mut self.locals[first + local.0]
    }

    #[inline]
    pub(super) fn get(&self, id: ThreadId) -> Thread {
        self.all[id.0.get() as usize - 1]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: ThreadId) -> &mut Thread {
        &mut self.all[id.0.get() as usize - 1]
    }

    pub(super) fn add(&mut self, thread: Thread) -> ThreadId {
        if let Some(id) = self.unused.pop() {
            *self.get_mut(id) = thread;
            return id;
        }
        self.all.push(thread);
        ThreadId(NonZeroU32::MIN.saturating_add(self.all.len() as u32 - 1))
    }

    pub(super) fn free(&mut self, id: ThreadId) {
        self.unused.push(id);
    }

    /// Whether there is room for this many more threads and locals.
    pub(super) fn has_room(&self, budget: &mut Budget, more: usize) -> bool {
        /// A thread or a frame takes about as much memory as this many locals.
        const WEIGHT: usize = 4;
        let in_use = self.locals.len() + WEIGHT * (self.frames.len() + self.all.len() - self.unused.len());
        budget.admits(Cap::Numbers, in_use + more)
    }

    #[inline]
    pub(super) fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[id.0 as usize]
    }

    pub(super) fn frame_mut(&mut self, id: FrameId) -> &mut Frame {
        &mut self.frames[id.0 as usize]
    }

    pub(super) fn new_frame(&mut self, budget: &mut Budget, locals: usize, began: Time) -> Option<FrameId> {
        budget.spend(locals / 8);
        let frame = |first_local| Frame { caller: None, depth: 0, began, first_local, locals, is_in_use: true };
        if let Some(id) = self.free_frames.get_mut(locals).and_then(Vec::pop) {
            let first_local = self.frame(id).first_local;
            *self.frame_mut(id) = frame(first_local);
            self.locals[first_local..][..locals].fill(Datum::Nothing);
            return Some(id);
        }
        if !self.has_room(budget, locals) {
            return None;
        }
        self.frames.push(frame(self.locals.len()));
        self.locals.resize(self.locals.len() + locals, Datum::Nothing);
        Some(FrameId(self.frames.len() as u32 - 1))
    }

    pub(super) fn free_frame(&mut self, id: FrameId) {
        let frame = self.frame_mut(id);
        frame.is_in_use = false;
        let locals = frame.locals;
        if self.free_frames.len() <= locals {
            self.free_frames.resize_with(locals + 1, Vec::new);
        }
        self.free_frames[locals].push(id);
    }
}
