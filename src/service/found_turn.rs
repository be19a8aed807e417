//! A turn that was found in a copy of a room, on its way back to the room itself.

use hensoku_core::position::Step;
use hensoku_engine::search::{Assessment, Line, Report};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// As much of a report as playing its turn takes.
#[derive(Deserialize, Serialize)]
pub struct FoundTurn {
    steps: Vec<u32>,
    time: Duration,
    notes: Vec<String>,
}

impl FoundTurn {
    pub fn of(report: &Report) -> Self {
        let steps = report.lines[0].steps.iter().map(|step| step.bits()).collect();
        Self { steps, time: report.time, notes: report.notes.clone() }
    }

    pub fn into_report(self) -> Report {
        let assessment = Assessment { centipawns: 0, mate: None, expectation: 0.5 };
        let steps = self.steps.into_iter().map(Step::from_bits).collect();
        Report {
            depth: 0,
            seldepth: 0,
            nodes: 0,
            time: self.time,
            hashfull: 0,
            assessment,
            has_network: false,
            is_exact: false,
            lines: vec![Line { assessment, is_lower_bound: false, steps, likelihood: None }],
            notes: self.notes,
        }
    }
}
