//! What results say about strength. The games of one cycle share an opening, so a cycle is one observation.

use super::Settings;

/// Standard errors to each side of a 95% interval.
const SPREAD: f64 = 1.959_963_984_540_054;
/// So many pairs are imagined in each of the five classes that has none, so that every hypothesis is possible.
const IMAGINED: f64 = 1e-3;

/// An engine's average share of a game.
#[derive(Clone, Copy)]
pub struct Score {
    pub mean: f64,
    /// Unknown while all cycles have ended alike.
    pub error: Option<f64>,
    sides: f64,
}

impl Score {
    /// For each cycle, the points that were won and the seats that were held.
    pub fn of(cycles: &[(f64, f64)], sides: usize) -> Self {
        let seats: f64 = cycles.iter().map(|&(_, seats)| seats).sum();
        let mean = if seats > 0.0 {
            cycles.iter().map(|&(points, _)| points).sum::<f64>() / seats
        } else {
            1.0 / sides as f64
        };
        let squares: f64 = cycles.iter().map(|&(points, seats)| (points - seats * mean).powi(2)).sum();
        Self { mean, error: (squares > 1e-12).then(|| squares.sqrt() / seats), sides: sides as f64 }
    }

    /// It is infinite for a clean sweep.
    pub fn elo(&self) -> f64 {
        self.elo_at(self.mean)
    }

    /// Half the width of the 95% interval.
    pub fn elo_margin(&self) -> Option<f64> {
        self.error
            .map(|error| (self.elo_at(self.mean + SPREAD * error) - self.elo_at(self.mean - SPREAD * error)) / 2.0)
    }

    /// The likelihood of superiority.
    pub fn superiority(&self) -> Option<f64> {
        self.error.map(|error| libm::erfc((1.0 / self.sides - self.mean) / error / std::f64::consts::SQRT_2) / 2.0)
    }

    /// Each side is taken to win in proportion to 10^(Elo / 400).
    fn elo_at(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        400.0 * ((self.sides - 1.0) * share / (1.0 - share)).log10()
    }
}

/// A sequential test of whether the first engine is `elo1` stronger and not just `elo0`.
#[derive(Clone, Copy)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
}

impl Sprt {
    pub fn read(words: &[String]) -> Result<Self, String> {
        let settings = Settings::read(words, &["elo0", "elo1", "alpha", "beta"])?;
        let number = |key: &str, usual: f64| settings.number(key).map(|number| number.unwrap_or(usual));
        let sprt = Self {
            elo0: number("elo0", 0.0)?,
            elo1: number("elo1", 5.0)?,
            alpha: number("alpha", 0.05)?,
            beta: number("beta", 0.05)?,
        };
        let is_sound = -1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0;
        let are_chances = [sprt.alpha, sprt.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5);
        if is_sound && are_chances {
            Ok(sprt)
        } else {
            Err("an SPRT needs elo0 below elo1, both within 1000, and alpha and beta between 0 and 0.5".into())
        }
    }

    /// The log-likelihood ratios at which each hypothesis is accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio, given how many pairs had each average share.
    pub fn ratio(&self, pairs: &[(f64, f64)]) -> f64 {
        let missing =
            [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().filter(|&class| pairs.iter().all(|&(share, _)| share != class));
        let classes: Vec<(f64, f64)> = missing.map(|share| (share, IMAGINED)).chain(pairs.iter().copied()).collect();
        let [null, alternative] =
            [self.elo0, self.elo1].map(|elo| log_likelihood(&classes, 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))));
        if pairs.is_empty() { 0.0 } else { alternative - null }
    }
}

/// Of the likeliest distribution that has this mean, less a constant. By Lagrange's method it weighs each class by
/// 1 / (1 + λ (share - mean)), for the λ at which the weighted deviations cancel.
fn log_likelihood(classes: &[(f64, f64)], mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        let drift: f64 =
            classes.iter().map(|&(share, count)| count * (share - mean) / (1.0 + middle * (share - mean))).sum();
        (low, high) = if drift > 0.0 { (middle, high) } else { (low, middle) };
    }
    -classes.iter().map(|&(share, count)| count * (1.0 + low * (share - mean)).ln()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are from SciPy: its normal distribution, and its constrained optimiser for the likelihoods.
    #[test]
    fn figures_agree_with_an_independent_computation() {
        let cases = [
            ([5, 23, 40, 25, 7], [0.0, 5.0], [10.4262, 33.4306, 0.7302, 0.1371]),
            ([365, 16618, 36029, 16974, 200], [-3.0, 1.0], [0.0644, 0.9185, 0.5546, 19.3667]),
            ([20, 9, 11, 0, 2], [0.0, 10.0], [-207.8100, 82.1907, 0.0000, -1.0550]),
            ([1, 4, 9, 16, 30], [50.0, 150.0], [231.9134, 69.7648, 1.0000, 10.3941]),
        ];
        for (counts, [elo0, elo1], expected) in cases {
            let classes: Vec<(f64, f64)> =
                (0..).zip(counts).map(|(class, count)| (f64::from(class) / 4.0, f64::from(count))).collect();
            let cycles =
                classes.iter().flat_map(|&(share, count)| std::iter::repeat_n((2.0 * share, 2.0), count as usize));
            let score = Score::of(&cycles.collect::<Vec<_>>(), 2);
            let ratio = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }.ratio(&classes);
            let found = [score.elo(), score.elo_margin().unwrap(), score.superiority().unwrap(), ratio];
            assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 2e-4), "{found:?}");
        }
    }

    #[test]
    fn three_seats_are_judged_against_a_third() {
        let score = Score::of(&[(1.5, 3.0), (0.5, 3.0)], 3);
        assert!(score.elo().abs() < 1e-9 && (score.superiority().unwrap() - 0.5).abs() < 1e-9);
        assert!((Score::of(&[(1.5, 3.0)], 3).elo() - 120.412).abs() < 1e-3);
    }
}
