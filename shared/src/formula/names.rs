//! What a formula can read.

/// A name in a formula, once it has been looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Spawn(SpawnName),
    Live(LiveName),
    /// By its place among the parameters of the class or pattern.
    Param(usize),
    /// By its place among the variables of the class or pattern.
    Variable(usize),
    /// By its place among the project's variables.
    GameVariable(usize),
}

/// How often a value can change, from the rarest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changes {
    Never,
    WithEachEnemy,
    WithEachCall,
    WithAVariable,
    WithEachRound,
    WithEachVolley,
    WithEachBullet,
    EveryTick,
    EveryTickOfFlight,
    WithEachUse,
}

impl Changes {
    /// When a formula is worked out, to follow the words "Worked out".
    pub fn when(self) -> &'static str {
        match self {
            Self::Never => "once",
            Self::WithEachEnemy => "once, as the enemy spawns",
            Self::WithEachCall => "from the values that the pattern is run with",
            Self::WithAVariable => "anew whenever a variable has changed",
            Self::WithEachRound => "in each round of the Repeat",
            Self::WithEachVolley => "for each volley",
            Self::WithEachBullet => "for each bullet",
            Self::EveryTick => "in every tick that uses it",
            Self::EveryTickOfFlight => "in every tick of the bullet's flight",
            Self::WithEachUse => "each time that it is used",
        }
    }
}

/// Declares built-in names, each with how it is written, how often it changes and what it means.
macro_rules! built_in_names {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $text:literal $changes:ident $help:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn find(text: &str) -> Option<Self> {
                match text { $($text => Some(Self::$variant),)* _ => None }
            }

            pub fn text(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }

            pub fn changes(self) -> Changes {
                match self { $(Self::$variant => Changes::$changes),* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help),* }
            }
        }
    };
}

built_in_names! {
    /// What is settled as an enemy spawns.
    SpawnName {
        X "x" WithEachEnemy "the generator's x, or where the enemy was summoned";
        Y "y" WithEachEnemy "the y at which enemies appear, or where the enemy was summoned";
        Width "w" WithEachEnemy "the sprite's width";
        Height "h" WithEachEnemy "the sprite's height";
        FieldWidth "sw" WithEachEnemy "the playfield's width";
        FieldHeight "sh" WithEachEnemy "the playfield's height";
        Index "i" WithEachEnemy "the enemy's place in its wave, from 0";
        Count "count" WithEachEnemy "the number of enemies in the wave";
        Difficulty "difficulty" WithEachEnemy "the difficulty level, from 0";
    }
}

built_in_names! {
    /// What changes during play. Each has a dot, so that no parameter or variable can take its name.
    LiveName {
        EnemyTime "enemy.time" EveryTick "the ticks since the enemy, ship or bomb appeared";
        EnemyHealth "enemy.health" EveryTick "the part of its health that the enemy has left, from 0 to 1";
        EnemyHp "enemy.hp" EveryTick "the health that the enemy has left";
        StateTime "state.time" EveryTick "the ticks since the state began";
        SelfX "self.x" EveryTick "the x of the enemy, or of the bullet in its own steps";
        SelfY "self.y" EveryTick "its y";
        SelfDirection "self.direction" EveryTick "the direction that it moves in, from 0 to 360; in steps, the one that they have given it";
        SelfSpeed "self.speed" EveryTick "its speed, likewise";
        SelfDriftX "self.drift_x" EveryTick "its drift to the right";
        SelfDriftY "self.drift_y" EveryTick "its drift downwards";
        ShipX "ship.x" EveryTick "the ship's x";
        ShipY "ship.y" EveryTick "the ship's y";
        ShipAngle "ship.angle" EveryTick "the direction from here to the ship, from 0 to 360";
        ShipDistance "ship.distance" EveryTick "the distance from here to the ship";
        ShipPower "ship.power" EveryTick "the ship's Power rank, from 0 for D to 4 for S";
        ShipLives "ship.lives" EveryTick "the lives that the player has";
        ShipBombs "ship.bombs" EveryTick "the bombs that the player has";
        ShipMoonshine "ship.moonshine" EveryTick "how often the player can still slow time";
        ShipCharge "ship.charge" EveryTick "the ship's points of charge";
        GameScore "game.score" EveryTick "the score, with what an arcade run has carried into the stage";
        GameBest "game.best" EveryTick "the best score so far, this one included";
        GameTime "game.time" EveryTick "the world's ticks since the stage began";
        GameSlowTime "game.slow_time" EveryTick "the part of slow time that is left, from 0 to 1";
        GameKills "game.kills" EveryTick "the enemies killed in this stage";
        GameGrazes "game.grazes" EveryTick "the grazes in this stage";
        GameLivesLost "game.lives_lost" EveryTick "the lives lost in this stage";
        GameBombsUsed "game.bombs_used" EveryTick "the bombs used in this stage";
        ItScore "it.score" WithEachUse "in a rule: what the kill, the hit, the graze or the item has scored by itself";
        ItDistance "it.distance" WithEachUse "in a rule or an item: how far from the ship it happened";
        ItHeight "it.height" WithEachUse "in a rule or an item: how high it happened, from 0 at the bottom to 1 at the top";
        ItBoss "it.boss" WithEachUse "in a rule: 1 where the enemy is a boss";
        ItDamage "it.damage" WithEachUse "in a rule: the damage of the hit";
        ItCount "it.count" WithEachUse "in a rule: how many bullets were cancelled";
        VolleyNumber "volley.number" WithEachVolley "how many volleys the emitter or the steps have fired before";
        VolleySize "volley.size" WithEachVolley "the number of bullets in the volley, without its layers";
        BulletIndex "bullet.index" WithEachBullet "the bullet's place in its volley, from 0";
        BulletLayer "bullet.layer" WithEachBullet "the bullet's layer, from 0";
        BulletTime "bullet.time" EveryTickOfFlight "the ticks since the bullet was fired";
        LoopNumber "loop.number" WithEachRound "the round of the nearest Repeat around it, from 0";
        LastDirection "last.direction" WithEachVolley "the direction of the last Fire or Turn; before any, the aim";
        LastSpeed "last.speed" WithEachVolley "the speed of the last Fire or Speed; before any, 1";
    }
}

impl LiveName {
    /// Whether it tells of what is being reacted to, so that only rules and items can read it.
    pub fn is_of_happening(self) -> bool {
        self.text().starts_with("it.")
    }

    /// Whether a Set step can change it.
    pub fn can_be_set(self) -> bool {
        matches!(self, Self::LastDirection | Self::LastSpeed)
    }
}
