//! The assembly view, and a sprite's cells for banking and facing.

use curtain::context::Piece;
use curtain_shared::model::{Attachment, Condition, Num, Pair, Sprite};
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use egui::{Key, Pos2, vec2};

use super::{TWO_WAVES, project_with};

/// On the Parts tab of a class "hull" with these parts. The class "heir" extends it.
fn assembling(parts: &str) -> Driver {
    let mut project = project_with(TWO_WAVES);
    let hull = format!(
        r#"Class(values: {{"sprite": "carrier"}}, states: {{"hover": (on: [(when: PartLost("pod"))])}}, parts: {{{parts}}})"#
    );
    project.classes.insert("hull".to_owned(), from_ron("hull", &hull).unwrap());
    project.classes.insert("heir".to_owned(), from_ron("heir", r#"Class(extends: "hull")"#).unwrap());
    project.sort_by_name();
    let mut driver = Driver::on(&project);
    driver.command("Go to class hull");
    driver.click_button("Parts");
    driver
}

fn part<'a>(driver: &'a Driver, name: &str) -> &'a Attachment {
    &driver.project().classes["hull"].parts[name]
}

fn seat(driver: &Driver, name: &str) -> [Num; 3] {
    let Attachment { x, y, angle, .. } = part(driver, name).clone();
    [x, y, angle]
}

/// The window's position of a point from the hull's centre. The upright part "pod" is 36 px wide, which gives the zoom.
fn point(driver: &Driver, x: f32, y: f32) -> Pos2 {
    driver.rect("Assembly").center() + vec2(x, y) * driver.rect("Part pod").width() / 36.0
}

fn drag_between(driver: &mut Driver, from: &str, to: &str) {
    driver.drag(driver.rect(from).center(), driver.rect(to).center());
}

#[test]
fn parts_are_dropped_on_the_hull_and_on_each_other() {
    let mut driver = assembling(r#""pod": (x: 70)"#);
    driver.undoable(
        |d| d.drag(d.rect("Attach armour").center(), point(d, -20.0, 44.0)),
        |d| assert_eq!((seat(d, "armour"), part(d, "armour").on.as_str()), ([-20, 44, 0].map(Num::from), "")),
    );
    driver.undoable(
        |d| d.drag(d.rect("Attach cannon").center(), point(d, 80.0, 12.0)),
        |d| assert_eq!((seat(d, "cannon"), part(d, "cannon").on.as_str()), ([10, 12, 0].map(Num::from), "pod")),
    );
    assert_eq!(driver.editor().workspace.piece, Piece::Part("cannon".to_owned()));
    driver.click("armour in the tree");
    driver.undoable(|d| d.click("Attach pod"), |d| assert_eq!(d.project().classes["hull"].parts[3].on, "armour"));
    assert!(!driver.shows("Attach hull"), "it cannot be a part of itself");
}

#[test]
fn a_part_is_moved_turned_and_given_a_pivot_and_escape_takes_a_drag_back() {
    let mut driver = assembling(r#""pod": (x: -70), "gun": (class: "cannon", x: 40, y: "5 + 5 * count")"#);
    driver.undoable(
        |d| d.drag(point(d, 42.0, 12.0), point(d, 62.0, 32.0)),
        |d| assert_eq!(seat(d, "gun"), [60.into(), "5 + 5 * count".into(), 0.into()]),
    );
    driver.undoable(
        |d| d.drag(d.rect("Turn the part").center(), point(d, 20.0, 10.0)),
        |d| assert_eq!(part(d, "gun").angle, 90.into()),
    );
    let before = driver.project().clone();
    driver.press_at(point(&driver, -70.0, 0.0));
    let away = point(&driver, -40.0, 30.0);
    driver.move_to(away);
    driver.frames(2);
    assert!(*driver.project() != before);
    driver.key(Key::Escape);
    driver.release_at(away + vec2(5.0, 5.0));
    assert!(*driver.project() == before);

    driver.click("pod in the tree");
    driver.click("Move the pivot");
    let picture = driver.rect("Part pod");
    driver.undoable(
        |d| d.drag(point(d, -70.0, 0.0), point(d, -64.0, -20.0)),
        |d| assert_eq!((part(d, "pod").pivot, seat(d, "pod")), ((6.0, -20.0), [-64, -20, 0].map(Num::from))),
    );
    assert_eq!(driver.rect("Part pod"), picture);
    driver.undoable(|d| d.click("Lower the part"), |d| assert_eq!(part(d, "pod").layer, -1.0));
    driver.undoable(|d| d.click("Raise the part"), |d| assert_eq!(part(d, "pod").layer, 1.0));
    driver.undoable(|d| d.click("Shields"), |d| assert!(part(d, "pod").shields));
}

#[test]
fn the_tree_is_rearranged_mirrored_renamed_and_pruned_and_nothing_moves() {
    let mut driver = assembling(r#""pod": (x: 60, angle: 90), "gun": (class: "cannon", x: 60, y: 30)"#);
    driver.undoable(
        |d| drag_between(d, "gun in the tree", "pod in the tree"),
        |d| assert_eq!((seat(d, "gun"), part(d, "gun").on.as_str()), ([30, 0, -90].map(Num::from), "pod")),
    );
    let before = driver.project().clone();
    drag_between(&mut driver, "pod in the tree", "gun in the tree");
    assert!(*driver.project() == before, "a part cannot sit on what it carries");

    driver.click("pod in the tree");
    driver.undoable(
        |d| d.click("Add a mirrored copy of the part"),
        |d| {
            let [(name, copy), (gun, its_gun)] =
                [2, 3].map(|at| d.project().classes["hull"].parts.get_index(at).unwrap());
            assert!(copy.mirror && seat(d, name) == [-60, 0, -90].map(Num::from) && its_gun.on == *name);
            let [left, right] = [gun, "gun"].map(|name| d.rect(&format!("Part {name}")).center());
            assert!(
                (left.lerp(right, 0.5).x - d.rect("Assembly").center().x).abs() < 0.1 && (left.y - right.y).abs() < 0.1
            );
        },
    );

    driver.click("pod in the tree");
    driver.undoable(
        |d| d.set("Name", "wing"),
        |d| {
            assert_eq!(d.project().classes["hull"].states["hover"].on[0].when, Condition::PartLost("wing".to_owned()));
            assert_eq!(part(d, "gun").on, "wing");
        },
    );
    driver.click("wing in the tree");
    driver.click("Delete the part");
    driver.undoable(
        |d| d.click_button("Delete"),
        |d| assert_eq!((seat(d, "gun"), part(d, "gun").on.as_str()), ([60, 30, 0].map(Num::from), "")),
    );
}

#[test]
fn moving_an_inherited_part_overrides_it_and_a_ship_takes_options() {
    let mut driver = assembling(r#""pod": (x: 70)"#);
    driver.command("Go to class heir");
    driver.undoable(
        |d| d.drag(point(d, 70.0, 0.0), point(d, 50.0, 0.0)),
        |d| assert_eq!((&d.project().classes["heir"].parts["pod"].x, &part(d, "pod").x), (&50.into(), &70.into())),
    );
    let ship = driver.project().ship_names()[0].to_owned();
    driver.command(&format!("Go to ship {ship}"));
    driver.click_button("Parts");
    driver.click("Attach option");
    driver.undoable(
        |d| d.set("Trail", "40"),
        |d| assert_eq!(d.project().ships[&ship].behaviour.parts["option"].trail, 40.0),
    );
    assert!(!driver.shows("Shields"));
}

#[test]
fn a_tint_is_typed_and_banking_and_facing_cells_are_dragged_over_on_the_sheet() {
    let mut project = project_with(TWO_WAVES);
    let sprite = Sprite { image: "art/builtin_ships.png".to_owned(), size: Pair(40, 40), ..Sprite::default() };
    *project.sprites = [("jet", sprite)].into_iter().collect();
    let mut driver = Driver::on(&project);
    driver.click("Sprites");
    let drag_over_three = |driver: &mut Driver| {
        let sheet = driver.rect("Sheet");
        let cell = |x: f32| sheet.min + vec2(x, 20.0) * sheet.width() / 512.0;
        driver.drag(cell(20.0), cell(100.0));
    };
    let three = [0, 1, 2].map(|column| Pair(column, 0));
    driver.undoable(|d| d.set("Tint", "FF8000"), |d| assert_eq!(d.project().sprites["jet"].tint.0, [255, 128, 0]));
    driver.click_button("Banking");
    driver.undoable(drag_over_three, |d| assert_eq!(d.project().sprites["jet"].banking, three));
    driver.click_button("Facing");
    driver.undoable(drag_over_three, |d| {
        let sprite = &d.project().sprites["jet"];
        assert!(sprite.facing == three && sprite.banking.is_empty() && sprite.frames.len() == 1);
    });
}
