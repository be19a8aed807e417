//! cozy-chess, a fast generator for chess alone, built for this processor from `benches/cozy`.

use crate::timing::{PerftResult, number_after};
use crate::uci::Fallible;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One build of it.
pub struct Cozy {
    program: PathBuf,
}

impl Cozy {
    /// With magics and, on x86-64, with PEXT, since either can be the faster.
    pub fn build_all() -> Fallible<Vec<Self>> {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("bmi2") {
            return Ok(vec![Self::build("")?, Self::build("pext")?]);
        }
        Ok(vec![Self::build("")?])
    }

    fn build(features: &str) -> Fallible<Self> {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cozy{features}"));
        let status = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release", "--locked", "--features", features, "--target-dir"])
            .arg(&target)
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cozy"))
            .env("RUSTFLAGS", "-C target-cpu=native")
            .status()?;
        if !status.success() {
            return Err("cozy-chess did not build".into());
        }
        Ok(Self { program: target.join("release/cozy-perft") })
    }

    pub fn perft(&self, fen: &str, depth: u32) -> Fallible<PerftResult> {
        let output = Command::new(&self.program).args([fen, &depth.to_string()]).output()?;
        let lines = [String::from_utf8(output.stdout)?.trim().to_string()];
        Ok(PerftResult { leaves: number_after(&lines, "leaves")?, seconds: number_after(&lines, "seconds")? })
    }
}
