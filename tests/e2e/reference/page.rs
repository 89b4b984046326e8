//! The generated part of `docs/format.md`.

use std::fmt::Write;

use curtain_player::progress::Progress;
use curtain_player::records::Records;
use curtain_runtime::replay::Replay;
use curtain_shared::builtin::{builtin, common_params};
use curtain_shared::formula::{FUNCTIONS, LiveName, SpawnName};
use curtain_shared::model::{AssetKind, Map, Param};
use curtain_shared::pack::Pack;
use curtain_shared::reflect::{FieldInfo, Rearrange, Reflect, Shape, TypeInfo};
use curtain_shared::text::to_line;
use curtain_view::preferences::Preferences;

pub fn reference() -> String {
    let roots: [&mut dyn Reflect; 5] = [
        &mut Pack::default(),
        &mut Replay::default(),
        &mut Progress::default(),
        &mut Records::default(),
        &mut Preferences::default(),
    ];
    let mut types = Vec::new();
    for root in roots {
        collect_types(root, &mut types);
    }
    types.sort();
    let index: Vec<_> = types.iter().map(|(name, _)| link(name)).collect();
    let sections: String = types.into_iter().map(|(_, section)| section).collect();
    format!("\n## Types\n\n{}\n{sections}{}", index.join(", "), built_ins())
}

/// Adds a section for each type in `value`, which it fills and changes to reach them all.
fn collect_types(value: &mut dyn Reflect, types: &mut Vec<(&'static str, String)>) {
    match value.shape() {
        Shape::Leaf(_) => {}
        Shape::Optional(_) | Shape::List(_) | Shape::Map(_) => {
            value.rearrange(Rearrange::Add(String::new()));
            collect_types(value.child_mut(value.child_count() - 1), types);
        }
        Shape::Record(info) | Shape::Choice(info) if types.iter().any(|(name, _)| *name == info.name) => {}
        Shape::Record(info) | Shape::Choice(info) => {
            types.push((info.name, section(value, info)));
            for variant in 0..info.variants.len() {
                value.set_variant(variant);
                for index in 0..value.child_count() {
                    collect_types(value.child_mut(index), types);
                }
            }
        }
    }
}

fn section(value: &mut dyn Reflect, info: &TypeInfo) -> String {
    let mut rows = Vec::new();
    for (index, variant) in info.variants.iter().enumerate() {
        value.set_variant(index);
        let fields = variant.fields.iter().enumerate().map(|(index, field)| field_row(field, value.child(index)));
        match (value.shape(), variant.fields) {
            (Shape::Record(_), _) => rows.extend(fields),
            (_, [only]) if only.name.is_empty() => rows.extend(fields.map(|[_, kind, _, range, help]| {
                [format!("**`{}(…)`**", variant.name), kind, String::new(), range, help]
            })),
            (_, named) => {
                let name = format!("**`{}{}`**", variant.name, if named.is_empty() { "" } else { "()" });
                rows.push([name, String::new(), String::new(), String::new(), prose(variant.help)]);
                rows.extend(
                    fields.map(|[name, kind, default, range, help]| {
                        [format!("&emsp;{name}"), kind, default, range, help]
                    }),
                );
            }
        }
    }
    let first = if matches!(value.shape(), Shape::Record(_)) { "Field" } else { "Choice" };
    format!(
        "\n### {}\n\n{}\n{}",
        info.name,
        prose(info.help),
        table([first, "Type", "Default", "Range", "Meaning"], &rows)
    )
}

fn field_row(field: &FieldInfo, default: &dyn Reflect) -> [String; 5] {
    let bound = |given: f64, plain: f64| (given != plain).then_some(given);
    let range = range(bound(field.min, FieldInfo::PLAIN.min), bound(field.max, FieldInfo::PLAIN.max), field.unit);
    [code(field.name), type_name((field.shape)(), field), code(&to_line(default)), range, prose(field.help)]
}

fn type_name(shape: Shape, field: &FieldInfo) -> String {
    match (shape, field.refers) {
        (Shape::Leaf("text"), Some(refers)) => format!("{} name", refers.noun()),
        (Shape::Leaf(name), _) => name.to_owned(),
        (Shape::Record(info) | Shape::Choice(info), _) => link(info.name),
        (Shape::Optional(inner), _) => format!("optional {}", type_name(inner(), field)),
        (Shape::List(inner), _) => format!("list of {}", type_name(inner(), field)),
        (Shape::Map(inner), _) => format!("map of {}", type_name(inner(), field)),
    }
}

fn range(min: Option<f64>, max: Option<f64>, unit: &str) -> String {
    let bounds = match (min, max) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (None, None) => String::new(),
    };
    format!("{bounds} {unit}").trim().to_owned()
}

fn built_ins() -> String {
    let at_spawn = SpawnName::ALL.iter().map(|name| (name.text(), name.help(), name.changes()));
    let live = LiveName::ALL.iter().map(|name| (name.text(), name.help(), name.changes()));
    let names: Vec<_> =
        at_spawn.chain(live).map(|(name, help, changes)| [code(name), prose(help), prose(changes.when())]).collect();
    let mut out = format!("\n## Names in formulas\n{}", table(["Name", "Value", "Worked out"], &names));
    let functions: Vec<_> =
        FUNCTIONS.iter().map(|it| [code(&format!("{}({})", it.name, it.arguments)), prose(it.help)]).collect();
    write!(out, "\n## Functions in formulas\n{}", table(["Function", "Value"], &functions)).unwrap();
    write!(out, "\n## Common parameters\n\nEvery class has these.\n{}", parameters(common_params())).unwrap();
    let patterns: Vec<_> = builtin()
        .patterns
        .iter()
        .map(|(name, pattern)| {
            let params: Vec<_> = pattern.params.keys().map(|name| code(name)).collect();
            [code(name), prose(&pattern.help), params.join(", ")]
        })
        .collect();
    write!(out, "\n## Built-in patterns\n{}", table(["Pattern", "Looks like", "Parameters"], &patterns)).unwrap();
    out.push_str("\n## Built-in classes\n");
    for (name, class) in builtin().classes.iter() {
        write!(out, "\n### Class `{name}`\n\n{} Its role is `{}`.", prose(&class.help), to_line(&class.role)).unwrap();
        if !class.extends.is_empty() {
            write!(out, " It extends `{}`.", class.extends).unwrap();
        }
        if !class.values.is_empty() {
            write!(out, "\nIt sets {}.", code(&to_line(&class.values))).unwrap();
        }
        write!(out, "\n{}", parameters(&class.params)).unwrap();
    }
    let sprites: Vec<_> = builtin().sprites.keys().map(|name| code(name)).collect();
    let sounds = builtin().assets.keys().filter(|path| AssetKind::of(path) != Some(AssetKind::Image));
    let sounds: Vec<_> = sounds.map(|path| code(path)).collect();
    format!("{out}\n## Built-in sprites\n\n{}\n\n## Built-in sounds\n\n{}\n", sprites.join(", "), sounds.join(", "))
}

fn parameters(params: &Map<Param>) -> String {
    let row = |(name, param): (&String, &Param)| {
        let range = range(param.min, param.max, &param.unit);
        [code(name), to_line(&param.kind), code(&to_line(&param.default)), range, prose(&param.help)]
    };
    table(["Parameter", "Kind", "Default", "Range", "Meaning"], &params.iter().map(row).collect::<Vec<_>>())
}

/// Leaves out the columns that are empty, and so is nothing at all without rows.
fn table<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> String {
    let used: Vec<_> = (0..N).filter(|column| rows.iter().any(|row| !row[*column].is_empty())).collect();
    let line = |cells: [&str; N]| {
        let cells: Vec<_> = used.iter().map(|column| cells[*column].replace('|', "\\|")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String = rows.iter().map(|row| line(row.each_ref().map(String::as_str))).collect();
    if rows.is_empty() { body } else { format!("\n{}{}{body}", line(header), line(["---"; N])) }
}

fn link(name: &str) -> String {
    format!("[{name}](#{})", name.to_lowercase())
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn prose(text: &str) -> String {
    text.replace('\n', " ")
}
