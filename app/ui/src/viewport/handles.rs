//! Picking things in the picture, and placing them by dragging.

use egui::{Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, vec2};
use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use serde_json::json;
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_present::theme;
use timewright_sim::time::ActorId;
use timewright_sim::tuning::{Edit, Family, Key, Name, Value};
use timewright_sim::world::{Act, Breed, Fight, Flight, PropId};
use timewright_studio::PlayCommand;

use super::Lens;
use crate::PanelContext;
use crate::widgets::named;

/// Only this many, nearest the pointer, can be picked on one frame.
const MOST_HANDLES: usize = 48;
/// Dragged places come out as multiples of this many tiles.
const SNAP: f64 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Player,
    Enemy(ActorId),
    Prop(PropId),
    Pad(Name),
    /// Where a QTE's launch lands.
    Target(Name),
}

struct Handle {
    thing: Thing,
    /// The middle of its base, and its width and height.
    base: Vec3,
    size: [f32; 2],
}

impl Thing {
    pub(super) fn title(&self, world: &Fight) -> Option<String> {
        Some(match self {
            Self::Player => "The player".into(),
            Self::Enemy(id) => format!("{} #{}", world.enemy(*id)?.name(world.tuning())?, id.number()),
            Self::Prop(id) => words::prop_name(&world.prop(*id)?),
            Self::Pad(qte) => format!("Pad of {qte}"),
            Self::Target(qte) => format!("Target of {qte}"),
        })
    }

    /// Its main value in the tuning: for what can be dragged, its place.
    pub(super) fn key(&self, world: &Fight) -> Option<Key> {
        Some(match self {
            Self::Player => Key::of(&["player", "speed"]),
            Self::Enemy(id) => {
                let enemy = world.enemy(*id)?;
                let (family, word) = if matches!(enemy.breed, Breed::Dummy(_)) {
                    (Family::Dummy, "tile")
                } else {
                    (Family::Zombie, "resistance")
                };
                family.key().join(enemy.name(world.tuning())?).join(word)
            }
            Self::Prop(id) => Family::Prop.key().join(world.prop(*id)?.name).join("position"),
            Self::Pad(qte) => Family::Qte.key().join(qte).join("pad"),
            Self::Target(qte) => Family::Qte.key().join(qte).join("launch").join("offset"),
        })
    }

    /// The place that the tuning gives it; `None` if it cannot be dragged.
    fn tuned_place(&self, world: &Fight) -> Option<DVec3> {
        let tuning = world.tuning();
        let on_floor = |tile| DVec3::ZERO.with_xz(world.walls().grid.centre_of(tile));
        match self {
            Self::Enemy(id) if let Breed::Dummy(index) = world.enemy(*id)?.breed => {
                Some(on_floor(tuning.dummies[usize::from(index)].tile))
            }
            Self::Prop(id) => {
                world.prop(*id).filter(|prop| prop.copy.is_none()).map(|prop| prop.values.position.into())
            }
            Self::Pad(qte) => world.pads().find(|pad| pad.0 == qte).map(|pad| on_floor(pad.2)),
            Self::Target(qte) => Some(tuning.qte.get(qte)?.launch.as_ref()?.offset.into()),
            Self::Player | Self::Enemy(_) => None,
        }
    }

    fn value_at(&self, world: &Fight, from: DVec3, moved: DVec3) -> Value {
        // An axis that has hardly moved keeps its exact value.
        let place = DVec3::select(
            moved.abs().cmplt(DVec3::splat(0.5 * SNAP)),
            from,
            ((from + moved) / SNAP).round() * SNAP + 0.0,
        );
        match self {
            Self::Prop(_) | Self::Target(_) => {
                json!(place.clamp(DVec3::splat(-2048.0), DVec3::splat(2048.0)).to_array())
            }
            _ => json!(world.walls().grid.nearest_open(place.xz())),
        }
    }
}

fn handles(world: &Fight) -> Vec<Handle> {
    let tuning = world.tuning();
    let floor = |point: DVec2| Vec3::ZERO.with_xz(point.as_vec2());
    let mut handles = Vec::new();
    let mut add = |thing, base, size| handles.push(Handle { thing, base, size });
    for (name, qte, tile) in world.pads() {
        let centre = floor(world.walls().grid.centre_of(tile));
        add(Thing::Pad(name.clone()), centre, [0.9, 0.0]);
        if let Some(launch) = &qte.launch {
            let flight = Flight::plan(&world.walls().grid, name.clone(), launch, centre.as_dvec3());
            add(Thing::Target(name.clone()), flight.position_at(1.0).as_vec3(), [0.7, 0.0]);
        }
    }
    for prop in world.props_at(world.world_time()).filter(|prop| prop.visible && !prop.values.locked) {
        let [width, height, _] = prop.values.size.map(|side| side as f32);
        add(Thing::Prop(prop.id), prop.position.as_vec3(), [width, height]);
    }
    for enemy in world.enemies() {
        let radius = enemy.radius(tuning) as f32;
        add(Thing::Enemy(enemy.id), floor(enemy.position), [2.2 * radius, 4.0 * radius]);
    }
    if world.puzzle().is_none() {
        add(Thing::Player, world.player().position.as_vec3(), [0.6, 1.1]);
    }
    handles
}

impl Handle {
    fn outline(&self, lens: &Lens) -> Option<Rect> {
        let foot = lens.project(self.base)?;
        let head = lens.project(self.base + self.size[1] * Vec3::Y)?;
        let half = (0.5 * self.size[0] * lens.points_per_tile(self.base)).max(6.0);
        let depth = if self.size[1] == 0.0 { 0.7 * half } else { (0.4 * half).min(8.0) };
        Some(Rect::from_two_pos(foot, head).expand2(vec2(half, depth)).intersect(lens.rect))
            .filter(Rect::is_positive)
    }
}

/// With `plays`, a click on a piece of the puzzle is a move. Otherwise a click selects, and a drag places.
pub(super) fn show(
    ui: &Ui,
    cx: &mut PanelContext<'_>,
    lens: &Lens,
    selection: &mut Option<Thing>,
    plays: bool,
) {
    let Some(world) = cx.studio.world().fight() else { return };
    let pointer = ui.input(|input| input.pointer.latest_pos()).unwrap_or(lens.rect.center());
    let is_piece = |thing: &Thing| match thing {
        Thing::Prop(id) => world.puzzle().is_some_and(|puzzle| puzzle.has_piece(*id)),
        _ => false,
    };
    let all = handles(world).into_iter().filter(|handle| !plays || is_piece(&handle.thing));
    let mut near: Vec<_> = all.filter_map(|handle| Some((handle.outline(lens)?, handle))).collect();
    let distance = |(rect, handle): &(Rect, Handle)| {
        if selection.as_ref() == Some(&handle.thing) { -1.0 } else { rect.distance_to_pos(pointer) }
    };
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    near.truncate(MOST_HANDLES);
    // The smaller of two lies on top, or it could never be picked.
    near.sort_by(|a, b| b.0.area().total_cmp(&a.0.area()));
    for (rect, handle) in near {
        let title = handle.thing.title(world).unwrap_or_default();
        let place = handle.thing.tuned_place(world).filter(|_| !plays);
        let sense = if place.is_some() { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response =
            named(ui.interact(rect, ui.scope_id().with(&title), sense), format!("{title} in the picture"));
        let is_selected = !plays && selection.as_ref() == Some(&handle.thing);
        if is_selected || response.hovered() {
            brackets(ui, rect, if is_selected { ACCENT } else { theme::TEXT });
        }
        if plays {
            let clicked = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
            cx.commands.extend(clicked.then(|| PlayCommand::Act(Act::Click(title.as_str().into())).into()));
            continue;
        }
        if response.clicked() || response.drag_started() {
            *selection = Some(handle.thing.clone());
            if let Some(key) = handle.thing.key(world) {
                cx.reveal(key);
            }
        }
        if let Some(place) = place {
            drag(&response, cx, lens, &handle, place);
            response.on_hover_cursor(CursorIcon::Grab);
        }
    }
}

/// Along the floor, or with Shift up and down.
fn drag(
    response: &Response,
    cx: &mut PanelContext<'_>,
    lens: &Lens,
    handle: &Handle,
    place: DVec3,
) -> Option<()> {
    let context = &response.ctx;
    let world = cx.studio.world().fight()?;
    let pointer = response.interact_pointer_pos().filter(|_| response.dragged_by(PointerButton::Primary))?;
    if response.drag_started() {
        let origin = context.input(|input| input.pointer.press_origin())?;
        // The camera may move as the take is replayed, so the drag keeps the one that it began with.
        context.data_mut(|data| data.insert_temp(response.id, (place, handle.base, origin, *lens)));
        cx.stop_recording();
    }
    let (place, base, origin, lens): (DVec3, Vec3, Pos2, Lens) =
        context.data(|data| data.get_temp(response.id))?;
    let moved = match context.input(|input| input.modifiers.shift) {
        true => Vec3::Y * (origin.y - pointer.y) / lens.points_per_tile(base),
        false => lens.point_at_height(pointer, base.y)? - lens.point_at_height(origin, base.y)?,
    };
    let parent = match &handle.thing {
        Thing::Prop(id) => world
            .prop(*id)?
            .values
            .parent
            .and_then(|name| world.prop(PropId(world.tuning().props.get_index_of(name)?))),
        _ => None,
    };
    let moved = parent.map_or(DQuat::IDENTITY, |parent| parent.rotation.inverse()) * moved.as_dvec3();
    cx.send(Edit { key: handle.thing.key(world)?, value: handle.thing.value_at(world, place, moved) });
    Some(())
}

fn brackets(ui: &Ui, rect: Rect, color: Color32) {
    let arm = (0.3 * rect.size().min_elem()).min(10.0);
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = rect.center() - corner;
        let points = vec![
            corner + vec2(arm * inward.x.signum(), 0.0),
            corner,
            corner + vec2(0.0, arm * inward.y.signum()),
        ];
        ui.painter().add(Shape::line(points, Stroke::new(2.0, color)));
    }
}
