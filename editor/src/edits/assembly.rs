//! A class with its parts at rest: where each one lies, and adding, moving, copying and removing them.

use curtain_runtime::math::{Flip, Shape, Vec2, short_turn, vec2};
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Attachment, Map, Num, Project, Value};
use curtain_shared::part::Part;
use curtain_shared::sample::Sample;

use super::parts::{behaviour_mut, resolve};

/// The hull, or a part, as it lies before anything has turned. Places are from the hull's centre.
#[derive(Clone)]
pub struct Placed {
    /// Empty for the hull.
    pub name: String,
    /// It is listed by the class of the part of that name, and not by the class that is being edited.
    pub is_inner: bool,
    pub sprite: String,
    pub hitbox: Shape,
    pub frame: Frame,
    pub parent: Frame,
    pub pivot: Vec2,
    pub layer: i32,
}

/// Where something's centre is, and how it is turned and mirrored.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub centre: Vec2,
    pub degrees: f32,
    pub flip: Flip,
}

/// More would only be a class that carries itself.
const MOST_PLACED: usize = 256;

impl Frame {
    pub fn rotation(self) -> Vec2 {
        Vec2::from_degrees(self.degrees)
    }

    /// Where one of its own points lies.
    fn point(self, own: Vec2) -> Vec2 {
        self.centre + self.flip.step(own).turned(self.rotation())
    }

    /// A place, as one of its own points.
    pub fn own(self, point: Vec2) -> Vec2 {
        self.flip.step((point - self.centre).unturned(self.rotation()))
    }
}

/// The hull first, and each part before those that it carries.
pub fn lay_out(project: &Project, class: &Resolved) -> Vec<Placed> {
    let none = Map::default();
    let frame = Frame::default();
    let hull = Placed {
        name: String::new(),
        is_inner: false,
        sprite: class.sprite(&none).to_owned(),
        hitbox: hitbox(&Sample::new(project, class, &none, 0.0, 1)),
        frame,
        parent: frame,
        pivot: Vec2::ZERO,
        layer: 0,
    };
    let mut all = vec![hull];
    add_parts(project, class, &none, 0, &mut all);
    all
}

/// Adds the parts of the class that lies at `all[owner]`.
fn add_parts(project: &Project, class: &Resolved, overrides: &Map<Value>, owner: usize, all: &mut Vec<Placed>) {
    let sample = Sample::new(project, class, overrides, 0.0, 1);
    let number = |num: &Num| sample.num(num).unwrap_or(0.0) as f32;
    let mut places = vec![owner; class.parts.len()];
    for index in class.part_tree() {
        if all.len() == MOST_PLACED {
            return;
        }
        let Some((name, (_, part))) = class.parts.get_index(index) else { return };
        let parent = &all[class.parent_of_part(index).map_or(owner, |parent| places[parent])];
        let pivot = parent.frame.point(vec2(number(&part.x), number(&part.y)));
        let mut frame = Frame {
            centre: pivot,
            degrees: parent.frame.degrees + number(&part.angle) * parent.frame.flip.sign(),
            flip: parent.frame.flip.and(part.mirror),
        };
        frame.centre = frame.point(Vec2::from(part.pivot) * -1.0);
        let own_class = project.class(&part.class);
        let own_sample = own_class.as_ref().map(|class| Sample::new(project, class, &part.overrides, 0.0, 1));
        let placed = Placed {
            name: if owner == 0 { (*name).to_owned() } else { all[owner].name.clone() },
            is_inner: owner != 0,
            sprite: own_class.as_ref().map_or("", |class| class.sprite(&part.overrides)).to_owned(),
            hitbox: own_sample.as_ref().map(hitbox).unwrap_or_default(),
            frame,
            parent: parent.frame,
            pivot,
            layer: parent.layer + part.layer.clamp(-99.0, 99.0) as i32,
        };
        places[index] = all.len();
        all.push(placed);
        if let Some(own_class) = &own_class {
            add_parts(project, own_class, &part.overrides, places[index], all);
        }
    }
}

/// The body that a class's parameters give it.
pub fn hitbox(sample: &Sample) -> Shape {
    let param = |name| sample.param(name).unwrap_or(0.0) as f32;
    let half = vec2(param("hitbox_w"), param("hitbox_h")) * 0.5;
    if param("hitbox_round") == 0.0 { Shape { half, ..Shape::default() } } else { Shape::circle(half.x) }
}

/// The hull for an empty name.
pub fn find<'a>(all: &'a [Placed], name: &str) -> Option<&'a Placed> {
    all.iter().find(|placed| placed.name == name)
}

/// The class's own part of this name. An inherited one is copied into the class for that.
pub fn part_mut<'a>(project: &'a mut Project, owner: &Part, name: &str) -> Option<&'a mut Attachment> {
    let known = resolve(project, owner)?.parts.get(name)?.1.clone();
    Some(behaviour_mut(project, owner)?.parts.entry(name.to_owned()).or_insert(known))
}

/// Puts a part's pivot at a point of its parent, in whole pixels. A formula stays as it is.
pub fn seat(part: &mut Attachment, at: Vec2) {
    set_fixed(&mut part.x, at.x);
    set_fixed(&mut part.y, at.y);
}

/// Turns a part to lie at these degrees, on a parent that lies in this frame.
pub fn turn(part: &mut Attachment, parent: Frame, degrees: f32) {
    set_fixed(&mut part.angle, short_turn(degrees - parent.degrees) * parent.flip.sign());
}

/// Moves a part's pivot to a place, and leaves its picture where it is.
pub fn move_pivot(part: &mut Attachment, placed: &Placed, to: Vec2) {
    let own = placed.frame.own(to).clamp(vec2(-4096.0, -4096.0), vec2(4096.0, 4096.0));
    part.pivot = (whole(own.x), whole(own.y));
    seat(part, placed.parent.own(placed.frame.point(part.pivot.into())));
}

fn set_fixed(num: &mut Num, to: f32) {
    if let Num::Fixed(number) = num {
        *number = whole(to);
    }
}

/// Adding zero turns -0 into 0.
fn whole(number: f32) -> f64 {
    f64::from(number.round()) + 0.0
}

/// Adds a part, named after its class, and returns that name.
pub fn add(project: &mut Project, owner: &Part, part: Attachment) -> Option<String> {
    let class = resolve(project, owner)?;
    let taken: Map<()> = class.parts.keys().map(|name| (*name, ())).collect();
    let name = taken.unused_name(&part.class);
    behaviour_mut(project, owner)?.parts.insert(name.clone(), part);
    Some(name)
}

/// Whether a part is this one, or is carried by it at some depth.
pub fn is_within(class: &Resolved, part: &str, carrier: &str) -> bool {
    let line = std::iter::successors(class.parts.get_index_of(part), |part| class.parent_of_part(*part));
    line.take(class.parts.len()).any(|part| class.parts.get_index_of(carrier) == Some(part))
}

/// Has a part sit on another, or on the hull, and stay where it is.
pub fn put_on(project: &mut Project, owner: &Part, name: &str, parent: &str) {
    let Some(class) = resolve(project, owner).filter(|class| !is_within(class, parent, name)) else { return };
    let all = lay_out(project, &class);
    let Some(part) = part_mut(project, owner, name) else { return };
    parent.clone_into(&mut part.on);
    if let (Some(placed), Some(parent)) = (find(&all, name), find(&all, parent)) {
        part.mirror = placed.frame.flip != parent.frame.flip;
        seat(part, parent.frame.own(placed.pivot));
        turn(part, parent.frame, placed.frame.degrees);
    }
}

/// Copies a part, with all that it carries, to the other side of its parent. Returns the copy's name.
pub fn add_mirrored_copy(project: &mut Project, owner: &Part, name: &str) -> Option<String> {
    let class = resolve(project, owner)?;
    let tree = class.part_tree().into_iter().filter_map(|index| class.parts.get_index(index));
    let branch = tree.filter(|(other, _)| is_within(&class, other, name));
    let branch: Vec<_> = branch.map(|(name, (_, part))| ((*name).to_owned(), (*part).clone())).collect();
    let mut copies: Map<String> = Map::default();
    for (original, mut part) in branch {
        if let Some(copy_of_parent) = copies.get(&part.on) {
            part.on.clone_from(copy_of_parent);
        } else {
            part.x = negated(&part.x);
            part.angle = negated(&part.angle);
            part.mirror = !part.mirror;
        }
        copies.insert(original, add(project, owner, part)?);
    }
    copies.get(name).cloned()
}

fn negated(num: &Num) -> Num {
    match num {
        Num::Fixed(number) => Num::Fixed(0.0 - number),
        Num::Formula(text) => Num::Formula(format!("-({text})")),
    }
}

/// What it carried stays where it is, on its parent.
pub fn remove(project: &mut Project, owner: &Part, name: &str) {
    let Some(class) = resolve(project, owner) else { return };
    let Some((_, part)) = class.parts.get(name) else { return };
    let parent = part.on.clone();
    // An inherited part that it had replaced takes over what it carried.
    let has_heir = class.lineage[1..].iter().any(|ancestor| ancestor.class.parts.contains_key(name));
    let carried = class.parts.iter().filter(|(_, (_, other))| other.on == name && !has_heir);
    let carried: Vec<_> = carried.map(|(name, _)| (*name).to_owned()).collect();
    for other in carried {
        put_on(project, owner, &other, &parent);
    }
    if let Some(class) = behaviour_mut(project, owner) {
        class.parts.shift_remove(name);
    }
}
