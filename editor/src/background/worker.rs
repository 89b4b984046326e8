//! A thread for work that is asked for again after every edit. Only the newest job matters.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use super::{Panicked, catching_panics};

pub trait Job: Send + 'static {
    /// A result, or a part of one.
    type Update: Send + 'static;

    fn run(self, outbox: &Outbox<Self::Update>);
}

/// A later job has a greater id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

/// Its thread starts with the first job, and ends after it is dropped.
pub struct Worker<J: Job> {
    channels: Option<Channels<J>>,
    counters: Arc<Counters>,
    /// The last job all of whose updates have been received.
    received: JobId,
}

struct Channels<J: Job> {
    jobs: mpsc::Sender<(JobId, J)>,
    messages: mpsc::Receiver<(JobId, Message<J::Update>)>,
}

#[derive(Default)]
struct Counters {
    newest: AtomicU64,
    finished: AtomicU64,
}

enum Message<U> {
    Update(U),
    Ended(Result<(), Panicked>),
}

/// How a running job reaches the window.
pub struct Outbox<U> {
    job: JobId,
    counters: Arc<Counters>,
    messages: mpsc::Sender<(JobId, Message<U>)>,
    ctx: egui::Context,
}

impl<J: Job> Default for Worker<J> {
    fn default() -> Self {
        Self { channels: None, counters: Arc::default(), received: JobId::default() }
    }
}

impl<J: Job> Worker<J> {
    /// Any job that has not begun yet is skipped.
    pub fn submit(&mut self, ctx: &egui::Context, job: J) -> JobId {
        let id = JobId(self.counters.newest.fetch_add(1, Ordering::SeqCst) + 1);
        let channels = self.channels.get_or_insert_with(|| start(ctx.clone(), self.counters.clone()));
        _ = channels.jobs.send((id, job));
        id
    }

    pub fn newest_job(&self) -> JobId {
        JobId(self.counters.newest.load(Ordering::SeqCst))
    }

    /// The next update or panic, with the job that it is from.
    pub fn receive(&mut self) -> Option<(JobId, Result<J::Update, Panicked>)> {
        loop {
            match self.channels.as_ref()?.messages.try_recv().ok()? {
                (job, Message::Update(update)) => return Some((job, Ok(update))),
                (job, Message::Ended(result)) => {
                    self.received = job;
                    if let Err(panicked) = result {
                        return Some((job, Err(panicked)));
                    }
                }
            }
        }
    }

    /// Whether any update has yet to be received.
    pub fn is_busy(&self) -> bool {
        self.received < self.newest_job()
    }

    /// Whether its thread has work left. This suits an owner that stops receiving while it is hidden.
    pub fn is_working(&self) -> bool {
        JobId(self.counters.finished.load(Ordering::SeqCst)) < self.newest_job()
    }
}

impl<J: Job> Drop for Worker<J> {
    fn drop(&mut self) {
        // The running job is no longer the newest, so it gives up.
        self.counters.newest.fetch_add(1, Ordering::SeqCst);
    }
}

fn start<J: Job>(ctx: egui::Context, counters: Arc<Counters>) -> Channels<J> {
    let (jobs, inbox) = mpsc::channel::<(JobId, J)>();
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        let mut outbox = Outbox { job: JobId::default(), counters, messages: sender, ctx };
        while let Ok(first) = inbox.recv() {
            let (id, job) = inbox.try_iter().last().unwrap_or(first);
            outbox.job = id;
            outbox.post(Message::Ended(catching_panics(|| job.run(&outbox))));
            outbox.counters.finished.store(id.0, Ordering::SeqCst);
        }
    });
    Channels { jobs, messages }
}

impl<U> Outbox<U> {
    pub fn send(&self, update: U) {
        self.post(Message::Update(update));
    }

    /// A long job asks now and then, and gives up once a newer one waits.
    pub fn is_newest(&self) -> bool {
        JobId(self.counters.newest.load(Ordering::SeqCst)) == self.job
    }

    fn post(&self, message: Message<U>) {
        _ = self.messages.send((self.job, message));
        self.ctx.request_repaint();
    }
}
