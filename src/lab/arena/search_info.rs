//! What an engine says of its search, in the forms of Pentad, Rapfi and Embryo.

use std::time::Duration;

use pentad_protocol::{Analysis, Evaluation, Reply};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SearchInfo {
    /// For the engine that gives it, on its own scale.
    pub(super) score: Option<Evaluation>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// The `INFO` lines are now about a second-best move.
    in_side_line: bool,
}

impl SearchInfo {
    /// Takes what a `MESSAGE` or `DEBUG` line tells. Later lines outrank earlier ones.
    pub(super) fn read_message(&mut self, text: &str) {
        let text = text.to_ascii_lowercase();
        let is_gap = |c: char| c.is_whitespace() || "|,=:".contains(c);
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take_while(|&word| word != "pv").collect();
        let is_side_line = |it: &[&str]| matches!(it[0], "rank" | "multipv") && it[1] != "1";
        if words.windows(2).any(is_side_line) {
            return;
        }
        for pair in words.windows(2) {
            let value = pair[1];
            match pair[0] {
                // A selective depth may follow, as in 10-18.
                "depth" => {
                    let depth = value.split(['-', '/']).next();
                    self.depth = depth.and_then(|it| it.parse().ok()).or(self.depth);
                }
                "score" | "eval" | "ev" => self.score = evaluation(value).or(self.score),
                "nodes" | "node" | "n" => self.nodes = count(value).or(self.nodes),
                _ => {}
            }
        }
    }

    pub(super) fn read_analysis(&mut self, analysis: &Analysis) {
        match analysis {
            Analysis::Pv(index) => self.in_side_line = *index > 0,
            _ if self.in_side_line => {}
            Analysis::Depth(depth) => self.depth = Some(*depth),
            Analysis::Eval(score) => self.score = Some(*score),
            _ => {}
        }
    }

    /// A move's comment: `43ms score +233 depth 11 nodes 14339`.
    pub(super) fn comment(&self, time: Duration) -> String {
        let score = self.score.map(|score| match score {
            Evaluation::Score(score) => format!("score {score:+}"),
            certain => format!("score {certain}"),
        });
        let parts = [
            Some(format!("{}ms", time.as_millis())),
            score,
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("nodes {nodes}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// Messages write a score as `INFO EVAL` does.
fn evaluation(word: &str) -> Option<Evaluation> {
    match format!("INFO EVAL {word}").parse() {
        Ok(Reply::Info(Analysis::Eval(score))) => Some(score),
        _ => None,
    }
}

/// `14339`, `25k` or `1.5m`.
fn count(word: &str) -> Option<u64> {
    let units = [("k", 1e3), ("m", 1e6), ("g", 1e9), ("", 1.0)];
    let (digits, unit) =
        (units.into_iter()).find_map(|(suffix, unit)| Some((word.strip_suffix(suffix)?, unit)))?;
    let count = digits.parse::<f64>().ok()? * unit;
    (0.0..1e15).contains(&count).then_some(count.round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_gives_its_score_depth_and_nodes() {
        for (lines, expected) in [
            (
                "depth 11 score +233 nodes 14339 time 43 nps 329928 pv 9,8 9,6",
                "7ms score +233 depth 11 nodes 14339",
            ),
            (
                "Depth 2-3 | Eval 5 | Time 1ms | H8\n\
                 Speed 410K | Depth 12-20 | Eval -M6 | Node 35K | Time 85ms",
                "7ms score -M6 depth 12 nodes 35000",
            ),
            (
                "depth 10-18 ev -68 n 1.5M n/ms 314 tm 82 pv n 3",
                "7ms score -68 depth 10 nodes 1500000",
            ),
            (
                "depth 3 score +M5\nrank 2 depth 3 score -9",
                "7ms score +M5 depth 3",
            ),
            ("the score is beyond my depth\nnodes nan", "7ms"),
        ] {
            let mut info = SearchInfo::default();
            lines.lines().for_each(|line| info.read_message(line));
            assert_eq!(info.comment(Duration::from_millis(7)), expected);
        }
    }
}
