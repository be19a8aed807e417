//! What an engine lists in UCI, USI or UCCI, and the commands that set its options and its game.

use super::handshake::option_named;
use super::process::Process;
use super::{Environment, VARIANT_PATH};
use crate::matches::config::{EngineConfig, EngineOption};
use crate::referee::{ProtocolError, SeatError};
use hensoku_play::protocol::Dialect;

const VARIANT: &str = "UCI_Variant";
const CHESS960: &str = "UCI_Chess960";
/// Without this, UCCI counts in seconds.
const USE_MILLISECONDS: &str = "usemillisec";

/// What an engine answers to its greeting.
pub struct Handshake {
    dialect: Dialect,
    lines: Vec<String>,
}

impl Handshake {
    /// Greets an engine, and sets its options and its game.
    pub fn perform(
        process: &mut Process,
        dialect: Dialect,
        config: &EngineConfig,
        environment: &Environment,
    ) -> Result<Self, SeatError> {
        let mut handshake = Self::receive(process, dialect)?;
        let mut options = config.options.clone();
        if handshake.is_hensoku()
            && let Some(variant_path) = environment.variant_path_option()
        {
            options.insert(0, variant_path);
        }

        // A network is checked against the game, so it is named after that.
        let mut network_commands = Vec::new();
        for option in &options {
            let command = handshake.option_command(option)?;
            if option.name.eq_ignore_ascii_case("EvalFile") {
                network_commands.push(command);
            } else {
                process.send(command);
            }
        }

        // Variant files add to the games that the engine lists.
        if options.iter().any(|option| option.name.eq_ignore_ascii_case(VARIANT_PATH)) {
            handshake = Self::receive(process, dialect)?;
        }
        handshake.set_variant(process, config, environment)?;
        for command in network_commands {
            process.send(command);
        }
        if dialect == Dialect::Ucci && !handshake.counts_seconds() {
            process.send(handshake.command(USE_MILLISECONDS, "true"));
        }
        Ok(handshake)
    }

    fn receive(process: &mut Process, dialect: Dialect) -> Result<Self, SeatError> {
        process.send(dialect.greeting());
        Ok(Self { dialect, lines: process.receive_until(&dialect.confirmation())? })
    }

    pub fn counts_seconds(&self) -> bool {
        self.dialect == Dialect::Ucci && self.spelling(USE_MILLISECONDS).is_err()
    }

    /// Sjaak II reads USI's drops only with the sign of UCI's.
    pub fn drop_sign(&self) -> &'static str {
        if self.lines.iter().any(|line| line.starts_with("id name Sjaak")) { "@" } else { "*" }
    }

    /// Hensoku combines games that it does not list. Other engines list all that they play, and read variant files of
    /// their own kind.
    fn is_hensoku(&self) -> bool {
        self.lines.iter().any(|line| line.starts_with("id name Hensoku"))
    }

    /// Each option's name, and what follows `type`.
    fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        let declarations = self.lines.iter().filter_map(|line| line.strip_prefix("option "));
        declarations.filter_map(|text| text.strip_prefix("name ").unwrap_or(text).split_once(" type "))
    }

    /// An option's name as the engine spells it. UCI's name serves for the dialect's.
    fn spelling(&self, name: &str) -> Result<&str, ProtocolError> {
        let known: Vec<&str> = self.options().map(|(name, _)| name).collect();
        option_named(&self.dialect.option_name(name), &known).or_else(|_| option_named(name, &known))
    }

    fn variants(&self) -> Vec<&str> {
        let option = self.spelling(VARIANT).ok();
        let declarations = self.options().filter(|&(name, _)| Some(name) == option);
        declarations.flat_map(|(_, declaration)| declaration.split(" var ").skip(1)).map(str::trim).collect()
    }

    fn option_command(&self, option: &EngineOption) -> Result<String, ProtocolError> {
        // USI's engines have this one without listing it.
        let is_implied = self.dialect == Dialect::Usi && self.dialect.option_name(&option.name) == "USI_Hash";
        match self.spelling(&option.name) {
            Err(_) if is_implied => Ok(self.command("USI_Hash", &option.value)),
            name => Ok(self.command(name?, &option.value)),
        }
    }

    fn command(&self, name: &str, value: &str) -> String {
        match self.dialect {
            Dialect::Ucci => format!("setoption {name} {value}").trim_end().into(),
            _ if value.is_empty() => format!("setoption name {name}"),
            _ => format!("setoption name {name} value {value}"),
        }
    }

    fn set_variant(
        &self,
        process: &mut Process,
        config: &EngineConfig,
        environment: &Environment,
    ) -> Result<(), SeatError> {
        let variant = &environment.start.variant;
        let chess960 = self.spelling(CHESS960).ok();
        let is_default = environment.variant_name_among(config, &[self.dialect.default_game()]).is_some()
            || variant.name() == self.dialect.default_game();
        let is_chess960 = self.dialect == Dialect::Uci && chess960.is_some() && environment.is_shuffled_chess();

        let listed_name = environment.variant_name_among(config, &self.variants());
        if let Some(name) = listed_name.or_else(|| self.is_hensoku().then(|| variant.name())) {
            process.send(self.command(self.spelling(VARIANT)?, &name));
        } else if !is_default && !is_chess960 {
            return Err(environment.unsupported_variant());
        }

        if let Some(option) = chess960.filter(|_| variant.spec().is_shuffled()) {
            process.send(self.command(option, "true"));
        }
        Ok(())
    }
}
