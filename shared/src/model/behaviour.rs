//! What a state is made of: movers, conditions and actions.

use super::{Emitter, Flag, Map, Message, Num, PatternUse, Value};
use crate::bind::{Forms, bound};
use crate::reflect::model;

/// How an enemy moves during a state.
#[bound]
#[model]
pub enum Mover {
    /// Stays where it is.
    Hold,
    /// Flies in a straight line.
    Straight {
        /// The direction: 0 is right and 90 down.
        #[field(default = 90, unit = "°")]
        angle: Num,
        /// How fast it starts.
        #[field(default = "speed", unit = "px/tick")]
        speed: Num,
        /// The speed that it gains each tick.
        #[field(unit = "px/tick²")]
        acceleration: Num,
        /// It heads for where the ship is as the state begins, instead of along the angle.
        aim: Flag,
    },
    /// Flies to a point, and has then arrived.
    ToPoint {
        /// What the point is measured from.
        from: Anchor,
        /// To the right of that.
        #[field(unit = "px")]
        x: Num,
        /// Below that.
        #[field(unit = "px")]
        y: Num,
        /// How fast it flies.
        #[field(default = "speed", min = 0, unit = "px/tick")]
        speed: Num,
        /// It slows down as it gets near.
        ease: bool,
    },
    /// Follows a curve, and has arrived at its end. States that name the same path carry on along it.
    Path {
        /// The parameter that holds the points.
        #[field(default = "path", refers = Parameter)]
        path: String,
        /// Thousandths of the way from one point to the next each tick, or pixels at constant speed.
        #[field(default = "speed", min = 0)]
        speed: Num,
        /// The speed is in pixels per tick, however the points are spaced.
        #[field(default = "constant_speed")]
        constant: Flag,
    },
    /// Flies at the ship, and stands still while that respawns.
    Chase {
        /// How fast it flies.
        #[field(default = "speed", min = 0, unit = "px/tick")]
        speed: Num,
        /// How sharply it can turn. At 0 there is no limit.
        #[field(min = 0, unit = "°/tick")]
        turn: Num,
    },
    /// Circles something, from the side that it is on.
    Orbit {
        /// What it circles.
        #[field(default = Anchor::Ship)]
        around: Anchor,
        /// How far out.
        #[field(default = 100, min = 0, unit = "px")]
        radius: Num,
        /// How fast. Positive is clockwise.
        #[field(default = 2, unit = "°/tick")]
        turn: Num,
    },
    /// Moves sideways to the ship's x.
    FollowShipX {
        /// How fast it moves sideways.
        #[field(default = "speed", min = 0, unit = "px/tick")]
        speed: Num,
        /// How fast it sinks meanwhile.
        #[field(unit = "px/tick")]
        down: Num,
    },
    /// Flies from one random point to the next, and has arrived at each.
    Wander {
        /// How fast it flies.
        #[field(default = "speed", min = 0, unit = "px/tick")]
        speed: Num,
        /// The left edge of its area.
        #[field(default = "w / 2", unit = "px")]
        left: Num,
        /// The top edge of its area.
        #[field(default = "h / 2", unit = "px")]
        top: Num,
        /// The right edge of its area.
        #[field(default = "sw - w / 2", unit = "px")]
        right: Num,
        /// The bottom edge of its area.
        #[field(default = "sh / 2", unit = "px")]
        bottom: Num,
    },
    /// Flies straight, and bounces off the playfield's edges.
    Bounce {
        /// The direction that it starts in.
        #[field(default = 45, unit = "°")]
        angle: Num,
        /// How fast it flies.
        #[field(default = "speed", unit = "px/tick")]
        speed: Num,
    },
    /// Flies along a line, swinging from side to side.
    Sine {
        /// The direction of the line.
        #[field(default = 90, unit = "°")]
        angle: Num,
        /// How fast it advances.
        #[field(default = "speed", unit = "px/tick")]
        speed: Num,
        /// How far it swings to each side.
        #[field(default = 60, unit = "px")]
        amplitude: Num,
        /// The time of one full swing.
        #[field(default = 120, min = 1, unit = "ticks")]
        period: Num,
    },
    /// Picks a point as the state begins, jumps there, and has then arrived.
    Teleport {
        /// What the point is measured from.
        from: Anchor,
        /// To the right of that.
        #[field(unit = "px")]
        x: Num,
        /// Below that.
        #[field(unit = "px")]
        y: Num,
        /// It lands at random within this distance of the point.
        #[field(min = 0, unit = "px")]
        #[bound_first]
        scatter: Num,
        /// The time before the jump.
        #[field(min = 0, unit = "ticks")]
        #[bound_first]
        delay: Num,
    },
    /// Moves with the ground.
    RideMap,
    /// Stays beside whoever summoned it, off screen too. At 0, 0 it keeps the offset that it was summoned at.
    FollowParent {
        /// To the right of the parent.
        #[field(unit = "px")]
        x: Num,
        /// Below the parent.
        #[field(unit = "px")]
        y: Num,
    },
    /// Flies back to where it appeared or last set its home, and has then arrived.
    ReturnHome {
        /// How fast it flies.
        #[field(default = "speed", min = 0, unit = "px/tick")]
        speed: Num,
    },
}

/// What a position is measured from.
#[model]
#[derive(Copy, Eq)]
pub enum Anchor {
    /// The playfield's top left corner.
    Playfield,
    /// The player's ship.
    Ship,
    /// Where it appeared, or last set its home.
    Home,
    /// Whoever summoned it, or its home once that is gone.
    Parent,
    /// Where it was as the state began.
    Here,
}

/// When a transition is taken.
#[bound]
#[model]
pub enum Condition {
    /// The state has lasted this long.
    #[field(default = 60, min = 0, unit = "ticks")]
    After(Num),
    /// At once.
    Always,
    /// The state's frames have all been shown.
    AnimationEnded,
    /// Its health is below this part of the full amount.
    #[field(default = 0.5, min = 0, max = 1, unit = "of full")]
    HealthBelow(Num),
    /// It has taken much damage in a short time.
    DamageWithin {
        /// How much.
        #[field(default = 100, min = 0, unit = "hp")]
        damage: Num,
        /// In how long.
        #[field(default = 60, min = 1, max = 3600, unit = "ticks")]
        ticks: Num,
    },
    /// A shot of this damage kind has just touched it, even one that cannot hurt it.
    #[field(default = "shot", refers = DamageKind)]
    HitBy(String),
    /// The ship is below or above it, or has crossed that column since the last tick.
    ShipInColumn {
        /// The column's width.
        #[field(default = "w", min = 0, unit = "px")]
        width: Num,
    },
    /// The ship is this near.
    #[field(default = 120, min = 0, unit = "px")]
    ShipWithin(Num),
    /// Its body touches the ship.
    TouchingShip,
    /// The ship has just been destroyed.
    ShipDied,
    /// The ship has just used a bomb.
    ShipBombed,
    /// The ship is respawning.
    ShipAway,
    /// Its mover has reached its goal.
    Arrived,
    /// The bottom of its hitbox is on a solid tile.
    OnSolidTile,
    /// It is at this y or below.
    #[field(default = "sh / 2", unit = "px")]
    BelowY(Num),
    /// All that it summoned is gone.
    ChildrenGone,
    /// Whoever summoned or carried it is gone.
    ParentGone,
    /// This part of it has been destroyed, or has come loose.
    #[field(refers = Part, always)]
    PartLost(String),
    /// It has lost at least this many of its parts.
    #[field(default = 1, min = 1, max = 64, whole)]
    PartsLost(Num),
    /// This signal has just reached it.
    #[field(default = "signal", refers = Signal)]
    Heard(String),
    /// By chance, with these odds each time that it is tried. Put it after another condition in an All.
    #[field(default = 0.5, min = 0, max = 1, unit = "×")]
    Chance(Num),
    /// This formula is not 0.
    #[field(default = "enemy.time > 600")]
    Test(Flag),
    /// All the patterns that it runs have ended.
    PatternsEnded,
    /// The player has just pressed this button.
    Pressed(Button),
    /// The player holds this button.
    Held(Button),
    /// The player has just let go of this button.
    Released(Button),
    /// All of these hold. They are tried in order.
    All(Vec<Condition>),
    /// Any of these holds.
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
}

/// One of the player's buttons.
#[model]
#[derive(Copy, Eq)]
pub enum Button {
    /// Attack.
    Shoot,
    /// Bomb.
    Bomb,
    /// Fly slowly and show the hitbox.
    Focus,
    /// The ship's special.
    Special,
    /// Slow time.
    Slow,
}

/// Something that happens once.
#[model]
pub enum Action {
    /// Fires one volley.
    Fire(Box<Emitter>),
    /// Starts a pattern, which runs to its end whatever the state.
    Run(PatternUse),
    /// Changes a variable of its class or of the game.
    Set {
        /// What changes.
        #[field(refers = Variable, always)]
        variable: String,
        /// Its new value.
        #[field(always)]
        to: Num,
    },
    /// Brings in enemies of a class. They hold the generator as its own enemies do.
    Summon {
        /// What to summon.
        #[field(default = "probe", refers = Class, always)]
        class: String,
        /// How many.
        #[field(default = 1, min = 0, max = 1000)]
        count: Num,
        /// To the right of the summoner.
        #[field(unit = "px", handle = OffsetX)]
        x: Num,
        /// Below the summoner.
        #[field(unit = "px", handle = OffsetY)]
        y: Num,
        /// Parameters of that class that are different here.
        #[field(overrides = class)]
        overrides: Map<Value>,
    },
    /// Sends a signal, which is heard in the next tick.
    Signal {
        /// Its name.
        #[field(default = "signal", refers = Signal, always)]
        name: String,
        /// Who hears it.
        to: Audience,
    },
    /// Removes every enemy bullet and laser that does not resist it.
    ClearBullets,
    /// Turns enemy bullets into items, and removes lasers with them. What resists a bomb stays.
    Cancel {
        /// Which bullets.
        bullets: Cancelled,
        /// What each becomes.
        #[field(default = "spark", refers = Item, empty = "nothing")]
        into: String,
    },
    /// From now on, only these damage kinds hurt it. With none listed, nothing does.
    #[field(refers = DamageKind)]
    VulnerableTo(Vec<String>),
    /// From now on, every damage kind hurts it.
    VulnerableToAll,
    /// Joins the other side. On the ship's side, its bullets and its touch hurt enemies.
    ChangeSide,
    /// Drops an item.
    #[field(default = "score", refers = Item, always)]
    Drop(#[serde(deserialize_with = "super::item::item_name")] String),
    /// Has every item on the playfield fly to the ship.
    PullItems,
    /// Adds to the score. A negative amount takes from it.
    #[field(default = 100, unit = "points")]
    Score(Num),
    /// Gives the player something. A negative amount takes it.
    Give {
        /// What.
        #[field(always)]
        what: Stock,
        /// How many.
        #[field(default = 1, whole)]
        amount: Num,
    },
    /// Starts slow time.
    SlowTime,
    /// Plays a sound.
    #[field(refers = Sound)]
    Sound(String),
    /// Shows text.
    Say(Message),
    /// Makes this place its home.
    SetHome,
    /// A part leaves its parent, and moves as its states say.
    ComeLoose,
    /// Begins its next card, or its first. One that is running ends with no bonus.
    NextCard,
    /// Is destroyed, as if the ship had shot it.
    Die,
    /// Is gone, with no score and no explosion.
    Vanish,
}

/// The bullets that are cancelled.
#[model]
pub enum Cancelled {
    /// All of the enemies'.
    All,
    /// Those this near.
    #[field(default = 120, min = 0, unit = "px", handle = Radius)]
    Within(Num),
    /// Those that this enemy and its parts have fired, and all that came of them. In a rule, it is the enemy that is reacted to.
    Own,
}

/// What the player has a number of.
#[model]
#[derive(Copy, Eq)]
pub enum Stock {
    /// Lives.
    Lives,
    /// Bombs, until the next life.
    Bombs,
    /// Power ranks.
    Power,
    /// Uses of slow time.
    Moonshine,
    /// Points of charge.
    Charge,
}

/// Who hears a signal.
#[model]
#[derive(Copy, Eq)]
pub enum Audience {
    /// Every enemy, and the ship.
    Everyone,
    /// The enemies of the same generator.
    Wave,
    /// Whoever summoned or carries the sender.
    Parent,
    /// All that the sender summoned or carries.
    Children,
}
