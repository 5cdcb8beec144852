//! What the page shows, gathered from the parts: the figures, and the view with its outlines.

use super::causes::explained_table;
use super::classroom::Classroom;
use super::director::Director;
use super::editor::Editor;
use super::files;
use super::forecaster::Forecaster;
use super::looks::RuleLooks;
use super::overlays::{Neighbourhoods, Overlays, SMALLEST_EXPLAINED_CELL};
use super::timeline::Timeline;
use super::viewport::Viewport;
use super::world::rule_status;
use crate::analysis::watch::Fate;
use crate::base::geometry::{Point, Rect};
use crate::lessons;
use crate::play::{Player, Speed};
use crate::protocol::{Explanation, Jump, Scene, SpeedStatus, Status, TintCodes, TrialStatus};
use crate::rule::{Edges, Rule, Table};
use crate::view::{Overlay, Tone, View};

/// An icon of fewer CSS pixels cannot be made out, so the cell is drawn in its colour.
const SMALLEST_ICON: f64 = 8.0;

/// All that a frame is made from.
pub struct Parts<'a> {
    pub timeline: &'a mut Timeline,
    pub editor: &'a Editor,
    pub viewport: &'a Viewport,
    pub overlays: &'a mut Overlays,
    pub forecaster: &'a Forecaster,
    pub director: &'a Director,
    pub classroom: Option<&'a Classroom>,
    pub looks: &'a RuleLooks,
    pub buffers: &'a mut Buffers,
    pub change_count: u32,
    pub can_go_back_to_piece: bool,
}

pub fn status(parts: Parts) -> Status {
    let Parts { timeline, editor, viewport, forecaster, director, classroom, looks, change_count, .. } = parts;
    let population = timeline.population();
    let marked_population = match editor.ghost() {
        Some(ghost) => Some(timeline.seed().with_cells(ghost.cells().clone()).living_population()),
        None => editor.marked_rect().and_then(|selection| timeline.population_within(selection)),
    };
    let states = timeline.rule().states();
    let mut editor_status = editor.status(states, marked_population, |at| looks.name_of(timeline.state(at)));
    match (classroom, editor.ghost(), editor.cursor()) {
        (Some(_), Some(piece), _) => editor_status.announcement = Some(lessons::describe_piece(piece.cells())),
        (Some(classroom), None, Some(cursor)) => {
            *editor_status.announcement.get_or_insert_default() += &lesson_announcement(timeline, classroom, cursor);
        }
        _ => {}
    }
    let player = timeline.player();
    Status {
        board: timeline.board().clone(),
        origin: timeline.origin_ref(timeline.generation()),
        generation: timeline.generation().to_string(),
        population: population.to_string(),
        playing: player.is_playing(),
        jump: player.jump().map(|jump| Jump { target: jump.target.to_string(), share: jump.share_done }),
        keeps_in_view: viewport.keeps_in_view(),
        speed: speed_status(player),
        fate: player.fate().map(|fate| fate.to_string()),
        travels: matches!(player.fate(), Some(Fate::Travels { .. })),
        rule: rule_status(timeline.rule()),
        title: files::title(timeline.notes()),
        slider: timeline.slider(),
        can_undo: timeline.can_undo() || editor.ghost().is_some(),
        can_redo: timeline.can_redo(),
        editor: editor_status,
        trial: TrialStatus { forecast: forecaster.words().map(String::from), can_go_back: parts.can_go_back_to_piece },
        script: director.status(player.speed(), timeline.loop_at()),
        lesson: classroom
            .map(|classroom| classroom.status(timeline.origin(), timeline.generation(), player.is_playing())),
        change_count,
    }
}

/// What someone who sees the board can tell of a cell at a glance, and a lesson asks for.
fn lesson_announcement(timeline: &mut Timeline, classroom: &Classroom, cell: Point) -> String {
    let neighbours = timeline.rule().grid().square_round(cell, 1).flatten().filter(|&at| at != cell);
    let count = neighbours.filter(|&at| timeline.state(at) != 0).count();
    let plural = if count == 1 { "" } else { "s" };
    let mark = if classroom.is_marked(cell) { ", marked" } else { "" };
    format!(", with {count} live neighbour{plural}{mark}")
}

fn speed_status(player: &Player) -> SpeedStatus {
    SpeedStatus {
        tick_ms: player.speed().tick_ms(),
        step: player.step_size() as f64,
        rate: player.rate(),
        slowest: player.speed().notch() == 0,
        fastest: player.speed().notch() == Speed::TOP_NOTCH,
    }
}

/// The table to explain, if the learning view is on, the rule has one, and cells are large enough for it.
pub fn table_on_show(overlays: &Overlays, viewport: &Viewport, rule: &Rule) -> Option<Table> {
    let is_wanted = overlays.choice().explanation && viewport.has_cells_of_at_least(SMALLEST_EXPLAINED_CELL);
    is_wanted.then(|| explained_table(rule)).flatten()
}

/// The two buffers that the page reads through pointers.
pub struct Buffers {
    pub view: View,
    pub overlay: Overlay,
}

impl Buffers {
    pub fn new(viewport: &Viewport) -> Self {
        let window = viewport.camera().window();
        Self { view: View::new(window, Tone::Density), overlay: Overlay::new(window) }
    }
}

/// Fills both buffers, and says where they go.
pub fn scene(parts: Parts) -> Scene {
    let Parts { timeline, editor, viewport, overlays, forecaster, director, classroom, looks, buffers, .. } = parts;
    let camera = viewport.camera();
    let window = camera.window();
    let generation = timeline.generation();
    buffers.view.reset(window);
    timeline.draw(&mut buffers.view);
    overlays.draw(&mut buffers.overlay, &mut buffers.view, timeline.board(), generation, editor.ghost());
    if let Some(changes) = forecaster.changes() {
        Overlays::draw_changes(&mut buffers.overlay, &buffers.view, changes);
    } else if editor.ghost().is_none() {
        let board = timeline.board().clone();
        overlays.draw_oscillator(&mut buffers.overlay, &board, || timeline.pattern_if_at_hand());
    }
    let explained = window.rect().zip(table_on_show(overlays, viewport, timeline.rule()));
    let explanation = explained.map(|(shown, table)| explain(timeline, editor, shown, table));
    let grid = timeline.rule().grid();
    let has_icons = looks.looks().is_some_and(|looks| looks.icons.is_some());
    Scene {
        entries: [window.width, window.height],
        scale: camera.scale(),
        shrink: window.shrink,
        overhang: camera.overhang(),
        tints: (!buffers.overlay.is_blank()).then(TintCodes::new),
        looks_id: looks.id(),
        shows_icons: has_icons && viewport.has_cells_of_at_least(SMALLEST_ICON),
        grid: grid.rect().map(|rect| camera.outline(rect)),
        joined: grid.edges != Edges::Dead,
        marked: editor.marked_rect().map(|rect| camera.outline(rect)),
        floats: editor.ghost().is_some(),
        cursor: editor.cursor().map(|at| camera.outline(Rect::of_cell(at))),
        explanation,
        shows_lines: director.playback().shows_grid,
        labels: director.marks(viewport, generation, &mut || timeline.population()),
        lesson: classroom.map(|classroom| classroom.marks(camera, grid, generation)),
    }
}

fn explain(timeline: &mut Timeline, editor: &Editor, shown: Rect, table: Table) -> Explanation {
    let rule = timeline.rule().clone();
    let mut view = View::new(Neighbourhoods::window_for(shown), Tone::State);
    timeline.draw(&mut view);
    let neighbourhoods = Neighbourhoods::new(shown, &view, &rule, |at| timeline.state(at));
    neighbourhoods.explain(&rule, table, timeline.generation(), editor.pointed_cell())
}
