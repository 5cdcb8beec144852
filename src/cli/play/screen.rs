//! Draws the player: the board in block or braille characters, two lines of status, and the keys.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use super::input::KEYS;
use super::session::Session;
use crate::cli::terminal::harmless;
use crate::view::{Tone, View};

/// Columns and rows of braille dots in a character. They are about square.
pub const DOTS: [u32; 2] = [2, 4];
/// The bit of each dot of a braille character, row by row.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// By the upper cell in bit 0 and the lower in bit 1.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];

/// The part of the screen that the board gets. On a tiny screen the status gives way.
pub fn board_size(screen: Size) -> Size {
    Size::new(screen.width, screen.height - (screen.height / 2).min(2))
}

pub fn draw(session: &mut Session, frame: &mut Frame) {
    let area = frame.area();
    let board = Rect { height: board_size(area.as_size()).height, ..area };
    draw_board(session, board, frame.buffer_mut());
    let status = Rect { y: board.bottom(), height: area.height - board.height, ..area };
    frame.render_widget(Paragraph::new(status_lines(session, area.width.into())), status);
    if session.shows_keys {
        draw_keys(frame, area);
    }
}

fn cell_style() -> Style {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) { Style::new() } else { Style::new().cyan() }
}

fn draw_board(session: &mut Session, area: Rect, buffer: &mut Buffer) {
    let (camera, universe) = (session.camera, session.player.universe());
    let (window, scale, [dx, dy]) = (camera.window(), camera.scale(), camera.overhang());
    let mut view = View::new(window, Tone::Presence);
    universe.draw(&mut view);
    let grid = universe.rule().grid().rect().map(|grid| camera.outline(grid));
    let is_live = |x: u32, y: u32| {
        let (column, row) = ((x + dx) / scale, (y + dy) / scale);
        column < window.width && view.entries().get((row * window.width + column) as usize) == Some(&1)
    };
    let live_style = cell_style();
    for at in area.positions() {
        let (x, y) = (DOTS[0] * u32::from(at.x), DOTS[1] * u32::from(at.y));
        let letter = if scale >= 2 {
            HALVES[usize::from(is_live(x, y)) + 2 * usize::from(is_live(x, y + 2))]
        } else {
            let dots = (0..4).flat_map(|row| (0..2).map(move |column| (column, row)));
            let live = dots.filter(|&(column, row)| is_live(x + column, y + row));
            let bits: u32 = live.map(|(column, row)| BRAILLE_BITS[row as usize][column as usize]).sum();
            char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ')
        };
        let (x, y) = (x as i32, y as i32);
        let off_grid =
            grid.is_some_and(|[left, top, right, bottom]| x < left || x >= right || y + 2 < top || y >= bottom);
        match letter {
            ' ' if off_grid => buffer[at].set_char('·').set_style(Style::new().dim()),
            _ => buffer[at].set_char(letter).set_style(live_style),
        };
    }
}

fn status_lines(session: &mut Session, width: usize) -> Vec<Line<'static>> {
    let (title, player) = (session.title(), &mut session.player);
    let pace = match (player.step_size(), player.speed.tick_ms()) {
        (1, tick) => format!("{tick} ms"),
        (step, tick) => format!("{tick} ms ×{step}"),
    };
    let mut rule = player.universe().rule().to_string();
    if rule.len() > 28 {
        rule.replace_range(27.., "…");
    }
    let (generation, population) = (player.generation(), player.universe().population());
    let mut figures = format!(" Generation {generation}  Population {population}  {rule}  {pace}");
    if !player.is_playing() {
        figures += "  Paused";
    }
    let mut fate = player.fate().map(|fate| fate.to_string());
    if let Some(fate) = fate.take_if(|fate| figures.chars().count() + 2 + fate.len() <= width) {
        figures = format!("{figures}  {fate}");
    }
    let news = match session.message.as_ref().or(fate.as_ref()) {
        Some(news) => Span::raw(format!(" {}", harmless(news))),
        None => format!(" ? keys  q quit  {}", harmless(&title)).dim(),
    };
    vec![format!("{figures:width$}").reversed().into(), news.into()]
}

fn draw_keys(frame: &mut Frame, screen: Rect) {
    let lines: Vec<Line> =
        KEYS.iter().map(|&(keys, does)| vec![format!("{keys:9}").bold(), does.into()].into()).collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let area = screen.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 2));
    let border = Block::bordered().border_type(BorderType::Rounded).title(" Keys ").padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(border), area);
}
