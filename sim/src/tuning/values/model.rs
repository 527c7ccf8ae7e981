use super::{frames, number};
use crate::time::Duration;
use crate::tuning::{Name, Shape, Timebase};

fn label() -> Shape {
    Shape::Label.optional()
}

section! {
    Model {
        /// A .glb, .gltf or .fbx file, relative to the tuning's file. A take keeps a copy.
        file: Option<Name> = None => Shape::File.optional();
        /// More files, whose clips move the same skeleton.
        clip_files: Vec<Name> = Vec::new() => Shape::Files;
        /// How tall it stands as the player, or as a zombie of the usual radius. Otherwise it is guessed.
        height: Option<f64> = None => number(0.05, 100.0, (0.3, 3.0), "tiles").optional();
        /// How far it must turn to look ahead. Otherwise it is guessed.
        facing: Option<f64> = None => number(-360.0, 360.0, (-180.0, 180.0), "°").optional();
        /// The axis of the file that points up. Otherwise it is guessed.
        up: Option<UpAxis> = None => Shape::Choice(UpAxis::WORDS).optional();
        /// The parts that are not drawn. Otherwise spare weapons and shields are hidden.
        hidden: Option<Vec<Name>> = None => Shape::Labels.optional();
        /// The bone or part that carries the trail and the sparks. Otherwise it is guessed.
        weapon: Option<Name> = None => label();
        /// The clip for standing. Each clip that is not given is guessed from the names.
        idle: Option<Name> = None => label();
        /// The clip for moving, where its pace is nearer to the figure's speed than the run's.
        walk: Option<Name> = None => label();
        /// The clip for moving fast.
        run: Option<Name> = None => label();
        /// The clip for each attack that names none of its own.
        attack: Option<Name> = None => label();
        /// The clip for the upper body while it fires.
        shoot: Option<Name> = None => label();
        /// The clip for a dodge.
        dodge: Option<Name> = None => label();
        /// The clip for flying through the air.
        jump: Option<Name> = None => label();
        /// The clip for reeling from a blow.
        hurt: Option<Name> = None => label();
        /// The clip for dying.
        death: Option<Name> = None => label();
        /// How far one cycle of its walk or run takes it. Otherwise that is measured, so that feet do not slide.
        stride: Option<f64> = None => number(0.05, 100.0, (0.3, 5.0), "tiles").optional();
        /// How long one clip takes to blend into the next.
        blend: Duration = frames(6.0) => Shape::duration(0.5), clock(Timebase::Player);
    }
}

keywords! {
    UpAxis {
        Y = "y",
        Z = "z",
    }
}

impl Model {
    /// Its own file, and then those of its further clips.
    pub fn files(&self) -> impl Iterator<Item = &Name> {
        self.file.iter().chain(&self.clip_files)
    }
}
