//! An engine for every game, written from docs/extended-protocol.md alone. It knows no rules, and picks among the
//! steps that the controller offers.
//!
//!     cargo build --example random_mover
//!     hensoku match --variant trichess --engine hensoku --engine target/debug/examples/random_mover --depth 3

use std::hash::{BuildHasher, RandomState};

fn main() {
    let mut steps: Vec<String> = Vec::new();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "protover" => println!("feature myname=\"Random mover\" ping=1 hensoku=1 steps=1 done=1"),
            "ping" => println!("pong {rest}"),
            "steps" => steps = rest.split(' ').map(String::from).collect(),
            "go" => match choose(&steps) {
                Some(step) => println!("move {step}"),
                None => println!("resign"),
            },
            "quit" => break,
            _ => {}
        }
    }
}

/// The standard library has no random numbers, but each of its hashers has a random key.
fn choose(steps: &[String]) -> Option<&String> {
    let hasher = RandomState::new();
    steps.iter().min_by_key(|step| hasher.hash_one(step))
}
