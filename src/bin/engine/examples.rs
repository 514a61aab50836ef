//! The examples at the end of each `--help`.

pub(super) const ENGINE: &str = "\
Examples:
  engine play                    # a game in the terminal
  engine play --board 3          # Tic-Tac-Toe
  engine review game.psq         # where a game was lost
  engine analyze --moves h8i9    # the best move
  engine --board 15              # the protocol, with the board already started
  engine help play               # a subcommand's options and examples";

pub(super) const PLAY: &str = "\
Examples:
  engine play --level 1
  engine play --board 3                        # Tic-Tac-Toe
  engine play --rule renju --color white
  engine play --opening-rule taraguchi-10      # renju as tournaments open it
  engine play --board infinite --time 5000     # full strength, 5 s a move
  engine play --file game.sgf --ply 20         # go on from a record

In the game, type help.";

pub(super) const REVIEW: &str = "\
Examples:
  engine review game.psq
  engine review games.sgf --game 3 --html review.html
  engine review playok.txt games/ --player Ann --puzzles mistakes.sgf
  engine review game.psq --rule renju --from 6 --time 2000
  engine review --board 3 --moves 'b2 b1 a1 c3 a3 a2 c1'";

pub(super) const ANALYZE: &str = "\
Examples:
  engine analyze --moves h8i9j10 --lines 3
  engine analyze --board infinite --moves '0,0 -1,1' --time 10000
  engine analyze --black 'h8 i8' --white h9 --to-move white --exclude g8
  engine analyze --file game.psq --ply 20 --json
  engine analyze --opening-rule soosyrv-8 --moves h8h9i9g7
  engine analyze --moves h8i9j10 --book mine.sgf --learn
  engine analyze --rule renju --moves h8i9 --book games.rif --player 'Ann Berg'

With no limit it searches for 3 s. Ctrl-C gives the best move so far.";

pub(super) const SOLVE: &str = "\
Examples:
  engine solve --board 3
  engine solve --file game.psq --ply 20 --method vct --proof proof.sgf
  engine solve --moves h8a1i9 --method full --threads 2 --proof opening.sgf
  engine solve --verify proof.sgf";

pub(super) const CONVERT: &str = "\
Examples:
  engine convert openings.lib openings.sgf --encoding gbk
  engine convert playok.txt game.psq --game 12
  engine convert study.sgf line.txt --variation 3 --rows bottom
  engine convert game.psq diagram.svg --ply 30 --number-from 21 --rows bottom
  engine convert 'https://gomocalc.com/#/h8i9j10' game.pos";

pub(super) const OPENINGS: &str = "\
Examples:
  engine openings --count 200 --stones 5 --seed 1 --out openings.txt
  engine openings --rule renju --format pos --nodes 100000

Ctrl-C writes those that were found.";

pub(super) const BOOK: &str = "\
Examples:
  engine book renju.sgf --rule renju                 # until Ctrl-C; run it again to go on
  engine book renju.sgf --moves h8i9j10 --positions 5000
  engine book all.sgf --merge here.sgf there.sgf
  engine book guide.lib --check --out marked.sgf
  engine play --rule renju --book renju.sgf";

pub(super) const BENCH: &str = "\
Examples:
  engine bench
  engine bench --rule renju --depth 8 --json";

pub(super) const SELFPLAY: &str = "\
Examples:
  engine selfplay --games 1000 --nodes 5000 --out first.games";

pub(super) const TUNE: &str = "\
Examples:
  engine tune                                  # three rounds from the embedded weights
  engine tune --from zero --rounds 8 --rule renju --out renju.toml
  engine tune first.games --out fitted.toml    # fit games from engine selfplay";

pub(super) const COMPLETIONS: &str = "\
Examples:
  engine completions bash > ~/.local/share/bash-completion/completions/engine
  engine completions zsh > ~/.zfunc/_engine
  engine completions fish > ~/.config/fish/completions/engine.fish";

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::Cli;

    #[test]
    fn every_command_has_examples_that_parse() {
        let root = Cli::command();
        for command in root.get_subcommands().chain([&root]) {
            let help = command.get_after_help().unwrap().to_string();
            let examples: Vec<&str> = help
                .lines()
                .filter(|it| it.starts_with("  engine"))
                .collect();
            assert!(!examples.is_empty(), "{command}");
            for example in examples {
                let words = shell_words::split(example).unwrap();
                let error = Cli::try_parse_from(words.iter().take_while(|it| *it != ">")).err();
                assert!(error.is_none_or(|it| !it.use_stderr()), "{example}");
            }
        }
    }
}
