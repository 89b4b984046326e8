//! Starting a pattern, and one pattern calling another.

use super::{Flow, Runner, Script, Thread};
use crate::game::{Address, Argument, Call, Datum, Op};
use crate::math::Time;
use crate::world::Cap;

impl Runner<'_, '_> {
    /// The script of a pattern that an actor begins to run.
    pub fn start(&mut self, call: &Call) -> Script {
        let pattern = &self.tick.game.patterns[call.pattern];
        let mut script = Script::ENDED;
        self.threads.start(&mut self.tick.budget, &mut script, (pattern.entry, pattern.locals), Time::ZERO, None);
        if let Some(thread) = script.first.map(|id| self.threads.get(id)) {
            self.fill_frame(call, &thread, &thread);
        }
        script
    }

    /// Works out anew what an actor runs a pattern with, which may read things that have changed since.
    pub fn refresh_arguments(&mut self, call: &Call, script: Script) {
        let Some(first) = script.first.map(|id| self.threads.get(id)) else { return };
        let mut outermost = Thread { due: self.body.now, ..first };
        while let Some((caller, _)) = self.threads.frame(outermost.frame).caller {
            outermost.frame = caller;
        }
        self.set_parameters(call, &outermost, &outermost);
    }

    pub(super) fn call(&mut self, thread: &mut Thread, call: &Call) -> Flow {
        let pattern = &self.tick.game.patterns[call.pattern];
        let old = *self.threads.frame(thread.frame);
        let after = Address::new(thread.at.index() + 1);
        // A call that comes last takes its caller's place, so that a pattern can call itself for ever, if it waits.
        let outer = if self.returns_at(after) { old.caller } else { None };
        let depth = match outer {
            Some((outer, _)) if thread.due > old.began => self.threads.frame(outer).depth + 1,
            _ => old.depth + 1,
        };
        if !self.tick.budget.admits(Cap::Calls, depth) {
            self.has_recursed_too_deep = true;
            return Flow::Next;
        }
        let Some(frame) = self.threads.new_frame(&mut self.tick.budget, pattern.locals, thread.due) else {
            return Flow::Next;
        };
        self.threads.frame_mut(frame).caller = outer.or(Some((thread.frame, after)));
        self.threads.frame_mut(frame).depth = depth;
        self.fill_frame(call, thread, &Thread { frame, ..*thread });
        if outer.is_some() {
            self.threads.free_frame(thread.frame);
        }
        thread.frame = frame;
        Flow::Jump(pattern.entry)
    }

    pub(super) fn leave_frame(&mut self, thread: &mut Thread) -> Flow {
        self.threads.free_frame(thread.frame);
        let Some((caller, address)) = self.threads.frame(thread.frame).caller else { return Flow::End };
        thread.frame = caller;
        Flow::Jump(address)
    }

    fn returns_at(&self, mut address: Address) -> bool {
        while let Op::Jump(further) = self.tick.game.ops[address] {
            address = further;
        }
        matches!(self.tick.game.ops[address], Op::Return)
    }

    fn fill_frame(&mut self, call: &Call, caller: &Thread, callee: &Thread) {
        for &(local, initial) in &self.tick.game.patterns[call.pattern].variables {
            self.set_local(callee, local, initial);
        }
        self.set_parameters(call, caller, callee);
    }

    fn set_parameters(&mut self, call: &Call, caller: &Thread, callee: &Thread) {
        let defaults = &self.tick.game.patterns[call.pattern].defaults;
        if !self.tick.budget.spend(defaults.len() * call.arguments.len().max(1) / 8) {
            return;
        }
        for &(local, argument) in &call.arguments {
            *self.threads.local_mut(callee.frame, local) = self.argument(caller, argument);
        }
        for &(local, default) in defaults {
            if call.arguments.iter().all(|(given, _)| *given != local) {
                *self.threads.local_mut(callee.frame, local) = self.argument(callee, default);
            }
        }
    }

    fn argument(&mut self, thread: &Thread, argument: Argument) -> Datum {
        match argument {
            Argument::Number(number, range) => Datum::Number(range.limit(self.number(thread, number))),
            Argument::Sprite(sprite) => {
                self.evaluate(thread, |scope| scope.choose(sprite)).map_or(Datum::Nothing, Datum::Sprite)
            }
            Argument::Sound(sound) => {
                self.evaluate(thread, |scope| scope.choose(sound)).map_or(Datum::Nothing, Datum::Sound)
            }
        }
    }
}
