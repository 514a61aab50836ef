//! `engine play` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::fs::OFlags;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::support::Folder;

const ENTER_FULL_SCREEN: &str = "\x1b[?1049h";
const LEAVE_FULL_SCREEN: &str = "\x1b[?1049l";
const RELEASE_MOUSE: &str = "\x1b[?1000l";
const INDEXED_COLOR: &str = "8;5;";
const PATIENCE: Duration = Duration::from_mins(1);

struct Terminal {
    engine: Child,
    keyboard: File,
    /// The engine's end, which has the settings.
    device: File,
    output: Receiver<Vec<u8>>,
    written: String,
    _folder: Folder,
}

impl Terminal {
    fn start(options: &str, no_color: &str) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, []).unwrap();
        let mut options_of_device = File::options();
        options_of_device
            .read(true)
            .write(true)
            .custom_flags(OFlags::NOCTTY.bits() as i32);
        let device = options_of_device.open(name.to_str().unwrap()).unwrap();
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&device, size).unwrap();

        let folder = Folder::new();
        let mut command = folder.command(&format!("play {options}"));
        command.env("TERM", "xterm").env("NO_COLOR", no_color);
        command
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap());
        let (mut screen, (sender, output)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                sender.send(bytes[..length].to_vec()).ok();
            }
        });
        let engine = command.spawn().unwrap();
        Self {
            engine,
            keyboard,
            device,
            output,
            written: String::new(),
            _folder: folder,
        }
    }

    fn expect(&mut self, text: &str) {
        while !self.written.contains(text) {
            let bytes = self.output.recv_timeout(PATIENCE);
            let bytes = bytes.unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.written));
            self.written += &String::from_utf8_lossy(&bytes);
        }
    }

    fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(&self.device).unwrap().local_modes;
        !modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }

    fn expect_restored(&mut self) {
        self.expect(RELEASE_MOUSE);
        self.expect(LEAVE_FULL_SCREEN);
        self.engine.wait().unwrap();
        assert!(!self.is_raw());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.engine.kill().ok();
    }
}

#[test]
fn ctrl_c_during_a_search_restores_the_terminal_and_leaves_the_game() {
    let mut terminal = Terminal::start("--time 600000 --moves h8i9", "");
    terminal.expect(ENTER_FULL_SCREEN);
    terminal.expect(INDEXED_COLOR);
    assert!(terminal.is_raw());
    terminal.keyboard.write_all(b"g9\r").unwrap();
    terminal.expect("%");
    terminal.keyboard.write_all(b"\x03").unwrap();
    terminal.expect("engine play --color black --level 7 --moves \"h8 i9 g9\"");
    terminal.expect_restored();
}

#[test]
fn no_color_is_respected_and_a_signal_restores_the_terminal() {
    let mut terminal = Terminal::start("", "1");
    terminal.expect("h8>");
    kill_process(Pid::from_child(&terminal.engine), Signal::TERM).unwrap();
    terminal.expect_restored();
    assert!(!terminal.written.contains(INDEXED_COLOR));
}

#[test]
fn plain_leaves_the_screen_alone() {
    let mut terminal = Terminal::start("--plain", "");
    terminal.expect("Your move (X)> ");
    assert!(!terminal.is_raw() && !terminal.written.contains('\x1b'));
}
