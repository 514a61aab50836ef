//! The manager's time limits, and how much of them a search may use.

use std::time::{Duration, Instant};

/// What `time_left` says when there is no game clock. No limit is taken to be longer.
pub(super) const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

/// Kept back from the limit on a move, for the reply to reach the manager.
const TURN_RESERVE: Reserve = Reserve {
    least: Duration::from_millis(3),
    one_part_in: 50,
    most: Duration::from_millis(40),
};
/// Kept back from the game clock.
const GAME_RESERVE: Reserve = Reserve {
    least: Duration::from_millis(25),
    one_part_in: 20,
    most: Duration::from_millis(300),
};
/// Also kept back, for each move that may yet be needed: even an instant one takes time, and the
/// Gomocup judge looks for a reply only every 10 ms. It is a part of the whole game's time.
const LATER_MOVE_RESERVE: Reserve = Reserve {
    least: Duration::ZERO,
    one_part_in: 600,
    most: Duration::from_millis(10),
};
const MOST_LATER_MOVES: usize = 200;
/// A first request that is read this soon was written while the program was still loading.
const AT_ONCE: Duration = Duration::from_millis(10);
/// An allowance for the loading, which the program cannot time.
const LOADING: Duration = Duration::from_millis(if cfg!(windows) { 30 } else { 3 });

struct Reserve {
    least: Duration,
    one_part_in: u32,
    most: Duration,
}

impl Reserve {
    fn of(&self, time: Duration) -> Duration {
        (self.least + time / self.one_part_in).min(self.most)
    }

    fn taken_from(&self, time: Duration) -> Duration {
        time.saturating_sub(self.of(time))
    }
}

pub(super) fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count).min(UNLIMITED)
}

/// The time control, and the state of the game clock.
#[derive(Debug, Default)]
pub(super) struct Clock {
    pub(super) per_turn: Option<Duration>,
    pub(super) increment: Duration,
    per_game: Option<Duration>,
    /// The last `time_left`, which outranks `per_game`.
    announced: Option<Duration>,
    /// The time used and the moves made since then, or else since the game began.
    spent: Duration,
    moves: u32,
    later_moves: u32,
}

impl Clock {
    /// Sets the time for a whole game; zero is no limit.
    pub(super) fn set_per_game(&mut self, time: Duration) {
        self.per_game = (!time.is_zero()).then_some(time);
    }

    pub(super) fn set_time_left(&mut self, time: Duration) {
        (self.announced, self.spent, self.moves) = (Some(time), Duration::ZERO, 0);
    }

    /// Winds the clock up. A `time_left` that no move has used yet was meant for the new game.
    pub(super) fn start_game(&mut self) {
        if self.moves > 0 {
            (self.announced, self.spent, self.moves) = (None, Duration::ZERO, 0);
        }
    }

    /// Notes how many moves may have to follow the next one.
    pub(super) fn expect_moves(&mut self, count: usize) {
        self.later_moves = count.min(MOST_LATER_MOVES) as u32;
    }

    pub(super) fn charge_move(&mut self, time: Duration) {
        self.spent += time;
        self.moves = self.moves.saturating_add(1);
    }

    /// What searches may use of the game clock, if there is one.
    pub(super) fn usable_in_game(&self) -> Option<Duration> {
        let start = self
            .announced
            .or(self.per_game)
            .filter(|&time| time < UNLIMITED)?;
        let left = (start + self.increment * self.moves).saturating_sub(self.spent);
        let each = LATER_MOVE_RESERVE.of(self.per_game.unwrap_or(left));
        let for_later = each.saturating_sub(self.increment) * self.later_moves;
        Some(GAME_RESERVE.taken_from(left.min(UNLIMITED).saturating_sub(for_later)))
    }

    /// Whether the game clock could run out if every move took all that it may.
    pub(super) fn is_worth_saving(&self) -> bool {
        self.usable_in_game().is_some_and(|left| {
            let excess = |turn: Duration| turn.saturating_sub(self.increment);
            (self.per_turn).is_none_or(|turn| turn + excess(turn) * self.later_moves > left)
        })
    }

    /// The most that the next move may take, if anything limits it.
    pub(super) fn usable_in_turn(&self) -> Option<Duration> {
        let turn = self.per_turn.map(|time| TURN_RESERVE.taken_from(time));
        turn.into_iter().chain(self.usable_in_game()).min()
    }
}

/// Tells when the manager started to time a request.
pub(super) struct Stopwatch {
    launched: Instant,
    listening_since: Instant,
    last_answer: Option<Instant>,
}

impl Stopwatch {
    pub(super) fn new(launched: Instant) -> Self {
        Self {
            launched,
            listening_since: Instant::now(),
            last_answer: None,
        }
    }

    /// A request that waited behind another search, as in a script, is timed from that one's end.
    pub(super) fn start_of(&self, read_at: Instant) -> Instant {
        match self.last_answer {
            Some(answered_at) => read_at.max(answered_at),
            None if read_at < self.listening_since + AT_ONCE => {
                self.launched.checked_sub(LOADING).unwrap_or(self.launched)
            }
            None => read_at,
        }
    }

    pub(super) fn note_answer(&mut self) {
        self.last_answer = Some(Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usable_in_turn(clock: &Clock) -> Option<u128> {
        clock.usable_in_turn().map(|time| time.as_millis())
    }

    #[test]
    fn the_reserve_for_a_move_is_a_few_milliseconds() {
        for (limit, usable) in [(0, 0), (20, 16), (200, 193), (300_000, 299_960)] {
            let clock = Clock {
                per_turn: Some(milliseconds(limit)),
                ..Clock::default()
            };
            assert_eq!(usable_in_turn(&clock), Some(usable));
        }
    }

    #[test]
    fn time_left_outranks_the_game_limit_and_caps_the_move() {
        let mut clock = Clock {
            per_turn: Some(milliseconds(30_000)),
            ..Clock::default()
        };
        clock.set_per_game(milliseconds(180_000));
        clock.set_time_left(milliseconds(100));
        assert_eq!(usable_in_turn(&clock), Some(70));
        clock.set_time_left(milliseconds(u64::MAX));
        assert_eq!(clock.usable_in_game(), None);
    }

    #[test]
    fn without_time_left_the_engine_keeps_its_own_clock() {
        let mut clock = Clock::default();
        clock.set_per_game(milliseconds(20_000));
        clock.increment = milliseconds(1_000);
        clock.charge_move(milliseconds(5_000));
        assert_eq!(usable_in_turn(&clock), Some(15_700));
        clock.start_game();
        assert_eq!(usable_in_turn(&clock), Some(19_700));
    }

    #[test]
    fn the_game_clock_lasts_until_the_board_is_full() {
        for (total, delay) in [(1_000, 1), (120_000, 10)] {
            let mut clock = Clock::default();
            clock.set_per_game(milliseconds(total));
            for later_moves in (0..200).rev() {
                clock.expect_moves(later_moves);
                clock.charge_move(clock.usable_in_turn().unwrap() / 4 + milliseconds(delay));
            }
            assert!(clock.spent < milliseconds(total));
        }
    }

    #[test]
    fn time_is_worth_saving_only_if_the_game_clock_could_run_out() {
        for (turn, game, expected) in [
            (Some(100), 0, false),
            (Some(100), 180_000, false),
            (Some(5_000), 180_000, true),
            (None, 180_000, true),
        ] {
            let mut clock = Clock {
                per_turn: turn.map(milliseconds),
                ..Clock::default()
            };
            clock.set_per_game(milliseconds(game));
            clock.expect_moves(110);
            assert_eq!(clock.is_worth_saving(), expected, "{turn:?} {game}");
        }
    }

    #[test]
    fn a_time_left_just_before_start_is_for_the_new_game() {
        let mut clock = Clock::default();
        clock.set_time_left(milliseconds(10_000));
        clock.start_game();
        assert_eq!(usable_in_turn(&clock), Some(9_700));
        clock.charge_move(milliseconds(1));
        clock.start_game();
        assert_eq!(usable_in_turn(&clock), None);
    }
}
