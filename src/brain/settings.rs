//! What `INFO` has set, and the search limits that follow from it.

use std::time::{Duration, Instant};

use pentad_protocol::Setting;

use super::clock::{Clock, UNLIMITED, milliseconds};
use super::memory::{Allotment, Memory};
use super::report::Detail;
use crate::game::{BoardSize, Rule, Variant};
use crate::limits::Limits;

/// The time for a move when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
/// A forced move is searched for its score and to prepare the next, but nobody wants to wait for it.
const LONGEST_FORCED_MOVE: Duration = Duration::from_secs(1);
/// Gomocup's judge and Piskvork draw a game of renju on 15x15 at this many stones.
const RENJU_DRAW: usize = 200;
/// No search gets this deep. GUIs send such a depth to mean no limit.
const ENDLESS_DEPTH: u32 = 99;
/// Rough figures, good enough to choose the size of the table.
const MOVES_IN_GAME_CLOCK: u32 = 20;
const NODES_PER_MILLISECOND: u64 = 2_000;
/// A decision in an opening takes this part of the game clock, up to a limit.
const OPENINGS_IN_GAME_CLOCK: u32 = 10;
const LONGEST_OPENING: Duration = Duration::from_mins(1);

#[derive(Debug, Default)]
pub(super) struct Settings {
    pub(super) clock: Clock,
    pub(super) memory: Memory,
    pub(super) pondering: bool,
    pub(super) detail: Detail,
    /// Whether `SWAP` may answer a request for a move, if the manager has said.
    pub(super) may_swap: Option<bool>,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// The stones at which a game is drawn: as the user said, and as the manager is expected to.
    draw_at: Option<usize>,
    usual_draw: Option<usize>,
    /// The original Yixin-Board counts `max_node` in thousands.
    pub(super) counts_kilonodes: bool,
}

impl Settings {
    pub(super) fn new(limits: &Limits, threads: usize) -> Self {
        let mut settings = Self {
            depth: limits.depth,
            nodes: limits.nodes,
            draw_at: limits.draw_at,
            ..Self::default()
        };
        settings.clock.per_turn = limits.time.map(|time| time.min(UNLIMITED));
        settings.memory.set_threads(threads as u64);
        settings
    }

    /// Takes any setting but the rule and the strength, which the session keeps.
    pub(super) fn apply(&mut self, setting: &Setting) {
        match *setting {
            Setting::TimeoutTurn(time) => self.clock.per_turn = Some(milliseconds(time)),
            Setting::TimeoutMatch(time) => self.clock.set_per_game(milliseconds(time)),
            Setting::TimeLeft(time) => self.clock.set_time_left(milliseconds(time.max(0) as u64)),
            Setting::TimeIncrement(time) => self.clock.increment = milliseconds(time),
            Setting::MaxMemory(bytes) => self.memory.set_limit(bytes),
            Setting::HashSize(kibibytes) => self.memory.set_table(kibibytes),
            Setting::ThreadNum(threads) => self.memory.set_threads(threads),
            Setting::MaxNode(count) => {
                let unit = if self.counts_kilonodes { 1_000 } else { 1 };
                self.nodes = (count > 0).then_some(count.saturating_mul(unit));
            }
            Setting::MaxDepth(depth) => {
                self.depth = (depth > 0).then(|| depth.min(u16::MAX.into()) as u32);
            }
            Setting::Pondering(on) => self.pondering = on,
            Setting::ShowDetail(bits) => self.detail = Detail::from_bits(bits),
            Setting::Swapable(on) => self.may_swap = Some(on),
            _ => {}
        }
    }

    /// Notes which game is played. A GUI plays on to the full board.
    pub(super) fn expect_game(&mut self, variant: Variant, is_gui: bool) {
        let is_tournament_renju = variant == Variant::new(BoardSize::default(), Rule::Renju);
        self.usual_draw = (is_tournament_renju && !is_gui).then_some(RENJU_DRAW);
    }

    /// The limits on thinking in the opponent's time.
    pub(super) fn untimed_limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            draw_at: self.draw_at.or(self.usual_draw),
            ..Limits::default()
        }
    }

    /// The limits on an analysis that was asked for at `start`. It uses all its time.
    pub(super) fn analysis_limits(&self, start: Instant) -> Limits {
        let is_counted = self.depth.is_some() || self.nodes.is_some();
        let default = (!is_counted).then_some(DEFAULT_MOVE_TIME);
        let time = self.clock.usable_in_turn().or(default);
        Limits {
            time: time.map(|time| time.saturating_sub(start.elapsed())),
            ..self.untimed_limits()
        }
    }

    /// The limits on a move in a game. It always has a clock, so that a forced move is cut short.
    pub(super) fn move_limits(&self, start: Instant) -> Limits {
        let remaining = self.clock.usable_in_game().unwrap_or(UNLIMITED);
        self.analysis_limits(start)
            .clock(remaining, self.clock.increment)
    }

    /// The limits on a move that has turned out to be forced, unless it is to be made at once.
    pub(super) fn forced_move_limits(&self, start: Instant) -> Option<Limits> {
        let is_counted = self.nodes.is_some() || self.depth.is_some_and(|it| it < ENDLESS_DEPTH);
        let most = match (is_counted, self.clock.is_worth_saving()) {
            (true, true) => self.clock.usable_in_game()? / MOVES_IN_GAME_CLOCK,
            (true, false) => return Some(self.analysis_limits(start)),
            (false, false) if self.clock.per_turn.is_some() => LONGEST_FORCED_MOVE,
            (false, _) => return None,
        };
        let limits = self.analysis_limits(start);
        let time = limits.time.map_or(most, |time| time.min(most));
        (!time.is_zero()).then(|| limits.time(time))
    }

    /// The limits on all the searches of an opening decision together: a time, nodes, or both.
    pub(super) fn opening_limits(&self, start: Instant) -> Limits {
        let limits = self.analysis_limits(start);
        let game = self.clock.usable_in_game().unwrap_or(UNLIMITED);
        let share = (game / OPENINGS_IN_GAME_CLOCK).min(LONGEST_OPENING);
        match (limits.time, limits.nodes) {
            (Some(time), _) => limits.time(time.min(share)),
            (None, Some(_)) => limits,
            (None, None) => limits.time(DEFAULT_MOVE_TIME),
        }
    }

    /// The threads and the table for the next search.
    pub(super) fn allotment(&mut self, size: BoardSize) -> Allotment {
        let estimates = [
            self.clock.per_turn,
            self.clock
                .usable_in_game()
                .map(|time| time / MOVES_IN_GAME_CLOCK),
            self.nodes
                .map(|nodes| milliseconds(nodes / NODES_PER_MILLISECOND)),
        ];
        let move_time = estimates.into_iter().flatten().min();
        self.memory
            .allot(move_time.unwrap_or(DEFAULT_MOVE_TIME), size)
    }
}

/// The rule that `INFO rule` means by `code`. Continuous games need no rule of their own.
pub(super) fn rule_from_code(code: u64, is_gui: bool) -> Option<Rule> {
    const CONTINUOUS: u64 = 2;
    const RENJU_IN_GUI: u64 = 2;
    const RENJU_WITH_EXACT_FIVE: u64 = 5;

    if is_gui && code == RENJU_IN_GUI || code & !CONTINUOUS == RENJU_WITH_EXACT_FIVE {
        return Some(Rule::Renju);
    }
    Rule::ALL
        .into_iter()
        .find(|rule| u64::from(rule.code()) == code & !CONTINUOUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_2_is_renju_only_for_a_gui() {
        assert_eq!(rule_from_code(2, true), Some(Rule::Renju));
        for rule in Rule::ALL {
            let code = u64::from(rule.code());
            assert_eq!(rule_from_code(code, true), Some(rule));
            assert_eq!(rule_from_code(code + 2, false), Some(rule));
        }
        assert_eq!(rule_from_code(12, false), None);
    }

    #[test]
    fn a_manager_draws_renju_at_200_stones_unless_the_user_says_otherwise() {
        let draw_at = |limits, rule, is_gui| {
            let mut settings = Settings::new(&limits, 1);
            settings.expect_game(Variant::new(BoardSize::default(), rule), is_gui);
            settings.move_limits(Instant::now()).draw_at
        };
        assert_eq!(draw_at(Limits::default(), Rule::Renju, false), Some(200));
        assert_eq!(draw_at(Limits::default(), Rule::Renju, true), None);
        assert_eq!(draw_at(Limits::default(), Rule::Standard, false), None);
        let chosen = Limits::default().draw_at(225);
        assert_eq!(draw_at(chosen, Rule::Renju, false), Some(225));
    }

    #[test]
    fn the_default_time_applies_only_where_nothing_limits_the_search() {
        let mut settings = Settings::default();
        // A start in the future leaves all the time.
        let time = |settings: &Settings| settings.move_limits(Instant::now() + UNLIMITED).time;
        assert_eq!(time(&settings), Some(DEFAULT_MOVE_TIME));
        settings.apply(&Setting::MaxNode(1_000));
        assert_eq!(time(&settings), None);
        settings.apply(&Setting::TimeLeft(-5));
        assert_eq!(time(&settings), Some(Duration::ZERO));
    }
}
