//! Work on other threads: previews, and panics.

use curtain::app::Editor;
use curtain::background::{Job, Outbox, Task, Worker};
use curtain::lab::{Difference, Pin, Testers};
use curtain::playtest::Build;
use curtain::playtest::preview::{Opening, Preview, Subject};
use curtain::studies::testers::TestersRuns;
use curtain_shared::model::Generator;

use super::files::set_count;
use super::{TWO_WAVES, editor_with};

fn wait(mut is_done: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    panic!("gave up waiting");
}

#[test]
fn a_panic_in_a_worker_shows_as_an_error_and_the_next_edit_works_again() {
    let mut driver = editor_with(TWO_WAVES);
    let Editor { document, workspace, build, .. } = driver.editor_mut();
    *build = Build::with_compiler(document, &workspace.stage, |_, _| panic!("a made-up fault"));
    driver.settle();
    let editor = driver.editor();
    assert!(editor.playtest.runner.failure().unwrap().ends_with("a made-up fault"));
    assert!(
        matches!(&editor.analysis.problems[..], [only] if only.is_error() && only.message.ends_with("a made-up fault"))
    );
    assert!(driver.shows("a made-up fault") && driver.shows("1 error"));

    driver.click("Balance");
    driver.click("Run the bot");
    driver.settle();
    assert!(driver.shows("The bot's runs failed"));
    driver.click("Close");

    set_count(&mut driver, "3");
    driver.settle();
    assert!(driver.editor().playtest.moment().is_some() && driver.editor().analysis.problems.is_empty());
}

#[test]
fn a_failure_to_compare_or_to_find_the_old_runs_shows_in_its_tab() {
    let mut driver = editor_with(TWO_WAVES);
    driver.editor_mut().lab.pin = Some(Pin::new(driver.editor().build.clone(), "as it was"));
    driver.click("Compare");
    driver.settle();
    driver.editor_mut().lab.pin.as_mut().unwrap().difference = Difference::Failed("a made-up cause".to_owned());
    driver.settle();
    assert!(driver.shows("a made-up cause") && !driver.shows("Comparing…"));

    let Editor { document, workspace, build, lab, .. } = driver.editor_mut();
    *build = Build::with_compiler(document, &workspace.stage, |_, _| panic!("a made-up fault"));
    lab.testers = Some(Testers::new(TestersRuns::default()));
    driver.click("Testers");
    driver.settle();
    assert!(driver.shows("Old runs cannot be told apart. This failed because of a fault in Curtain."));
}

#[test]
fn a_worker_and_a_task_report_a_panic_and_are_busy_no_more() {
    struct Divide(u32);
    impl Job for Divide {
        type Update = u32;
        fn run(self, outbox: &Outbox<u32>) {
            outbox.send(12 / self.0);
        }
    }
    let ctx = egui::Context::default();
    let mut worker = Worker::default();
    let mut results = Vec::new();
    for divisor in [0, 4] {
        worker.submit(&ctx, Divide(divisor));
        wait(|| {
            results.extend(worker.receive().map(|(_, result)| result));
            !worker.is_busy()
        });
    }
    assert!(matches!(&results[..], [Err(panicked), Ok(3)] if panicked.to_string().contains("divide by zero")));

    let mut task: Option<Task<()>> = Some(Task::spawn(&ctx, |_| panic!("number {}", 7)));
    wait(|| Task::finish(&mut task).is_some_and(|result| result.unwrap_err().to_string().ends_with("number 7")));
    assert!(task.is_none());
}

#[test]
fn a_preview_is_made_on_its_worker_and_keeps_its_picture_and_its_tick_through_an_edit() {
    let driver = editor_with(TWO_WAVES);
    let (ctx, build) = (&driver.harness.ctx, &driver.editor().build);
    let wave = |count| Generator { class: "gunner".to_owned(), count, period: 1, ..Generator::default() };
    let follow = |preview: &mut Preview, count| {
        let subject = Subject { wave: Some((wave(count), 9.0)), ..Subject::default() };
        preview.follow(ctx, build, subject, Opening { age: 20 * count, ..Opening::default() });
        preview.moment().map(|(_, world)| world.enemies().count())
    };
    let mut preview = Preview::default();
    assert_eq!(follow(&mut preview, 2), None, "the call that asks for it does not make it");
    wait(|| follow(&mut preview, 2) == Some(2));
    assert_eq!(follow(&mut preview, 3), Some(2));
    wait(|| follow(&mut preview, 3) == Some(3));
    assert_eq!(preview.age(), 40);
}
