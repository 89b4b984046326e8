//! Every field of the model can be edited, under a label and with help text.

use std::collections::BTreeSet;

use curtain::form::Form;
use curtain_shared::model::{Asset, Class, Event, Grid, Map, Project, Value, Wave};
use curtain_shared::reflect::{Group, Rearrange, Reflect, Shape, words};
use curtain_tests::driver::Driver;
use egui::accessibility::is_input;
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;

use super::{TWO_WAVES, editor_with, project_with};

/// Visits one value of each variant of each type that a project can hold, with every list and option filled.
fn visit_types(value: &mut dyn Reflect, seen: &mut BTreeSet<&'static str>, visit: &mut dyn FnMut(&mut dyn Reflect)) {
    let variants = match value.shape() {
        Shape::Record(info) | Shape::Choice(info) if seen.insert(info.name) => info.variants.len(),
        Shape::Leaf(_) | Shape::Record(_) | Shape::Choice(_) => return,
        _ => {
            value.rearrange(Rearrange::Add("item".to_owned()));
            return visit_types(value.child_mut(0), seen, visit);
        }
    };
    for variant in 0..variants {
        value.set_variant(variant);
        (0..value.child_count()).for_each(|field| visit_types(value.child_mut(field), seen, visit));
        visit(value);
    }
}

/// The names of the widgets that take input, and of the sections that hold some, in a form of one field.
fn inputs_for(value: &mut dyn Reflect, index: usize) -> Vec<String> {
    let mut project = Project::default();
    // A placed wave has the parameters of its generators, and a new one names the wave "".
    let events = project_with(TWO_WAVES).stages["s"].events.iter().map(|event| Event::clone(event)).collect();
    project.waves.insert(String::new(), Wave { events, ..Wave::default() }.into());
    let class = Class::default();
    let resolved = project.behaviour(&class);
    let harness = Harness::builder().allow_missing_glyphs().with_size([420.0, 3000.0]).build_ui(|ui| {
        Form::new(&project, &[], None, Vec::new()).in_class(&resolved).field(ui, value, index);
    });
    assert_eq!(harness.unnamed_widgets(), [""; 0]);
    let nodes = harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes
        .filter(|node| is_input(node.role()) || node.label().is_some_and(|label| label.starts_with("Fold ")))
        .filter_map(|node| node.label())
        .collect()
}

#[test]
fn every_field_has_an_editor_with_a_label_and_help_text() {
    let (mut seen, mut checked) = (BTreeSet::new(), 0);
    visit_types(&mut Project::default(), &mut seen, &mut |value| {
        let variant = value.variant_info().unwrap();
        assert!(!variant.help.is_empty(), "{} has no help", variant.name);
        for (index, field) in variant.fields.iter().enumerate() {
            assert!(field.help.ends_with('.'), "{}.{} has no help", variant.name, field.name);
            // Tiles are painted and files are added, which other tests do.
            if value.child(index).downcast::<Grid>().is_some() || value.child(index).downcast::<Map<Asset>>().is_some()
            {
                continue;
            }
            let label = match field.name {
                _ if value.child(index).downcast::<Map<Value>>().is_some() => "Fold".to_owned(),
                _ if let Some(defined) = field.defines => defined.noun(),
                "" => words(variant.name),
                _ => field.label(),
            };
            let inputs = inputs_for(value, index);
            assert!(
                inputs.iter().any(|name| name.contains(&label))
                    && (label == "Fold" || inputs.iter().any(|name| !name.starts_with("Fold "))),
                "{}.{} has no editor called {label}: {inputs:?}",
                variant.name,
                field.name
            );
            checked += 1;
        }
    });
    assert!(
        ["Laser", "Reward", "Terrain", "Retention", "Page"].iter().all(|name| seen.contains(name)) && checked > 250,
        "{checked}"
    );
}

/// Every field of a group shows by its label, unless it is rare. Values show as their parameters' names.
#[track_caller]
fn assert_shows(driver: &Driver, record: &dyn Reflect, is_wanted: fn(Group) -> bool) {
    let names = driver.names();
    for field in record.fields().iter().filter(|it| is_wanted(it.group) && it.group != Group::Values && !it.rare) {
        assert!(names.iter().any(|name| name.starts_with(&field.label())), "{} is not among {names:?}", field.name);
    }
}

#[test]
fn each_page_shows_all_that_its_type_declares() {
    let mut driver = editor_with(TWO_WAVES);
    let project = driver.project().clone();
    let stage = &*project.stages["s"];
    assert_shows(&driver, stage, Group::is_in_form);
    assert_shows(&driver, &stage.layers[0], Group::is_in_form);
    driver.click_at(driver.cell(4.0, 26.0));
    assert_shows(&driver, &stage.events[0], Group::is_in_form);
    assert_shows(&driver, stage.events[0].generator().unwrap(), Group::is_in_form);
    driver.click("Settings");
    assert_shows(&driver, &project.settings, Group::is_in_form);
    let (name, ship) = project.ships.first().unwrap();
    driver.click("Fold Ships");
    driver.click(name);
    assert_shows(&driver, ship, Group::is_in_form);
    driver.click("Charge");
    assert_shows(&driver, ship, |group| group == Group::Charge);
}
