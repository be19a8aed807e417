//! What results say about strength: scores, Elo, confidence intervals and the SPRT.

use std::f64::consts::SQRT_2;

/// Standard errors to each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// A difference of so many Elo makes one side ten times as likely to win.
const ELO_SCALE: f64 = 400.0;
/// A smaller sum of squared deviations is only rounding.
const MIN_SQUARES: f64 = 1e-12;
/// The average shares that a pair of games can have, if each is won, drawn or lost.
const PENTANOMIAL_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// So many pairs are imagined in each of those classes that has none, so that every hypothesis is possible.
const IMAGINED_PAIRS: f64 = 1e-3;
/// Fewer observations say too little about their spread for the normal approximation.
pub(crate) const MIN_OBSERVATIONS: usize = 5;
const BISECTIONS: usize = 60;

/// An engine's result in games that count as one observation, as those with the same opening do.
#[derive(Clone, Copy)]
pub struct Observation {
    pub points: f64,
    /// How many sides it held in those games.
    pub seats: f64,
    /// How many of the points the dice have given it, if that was measured.
    pub luck: Option<f64>,
}

impl Observation {
    fn without_luck(&self) -> Self {
        Self { points: self.points - self.luck.unwrap_or(0.0), luck: None, ..*self }
    }
}

/// An engine's average share of a game.
#[derive(Clone, Copy)]
pub struct Score {
    pub mean: f64,
    /// The standard error. It is unknown while all observations are alike.
    error: Option<f64>,
    observations: usize,
    sides: f64,
}

impl Score {
    pub fn of(observations: &[Observation], sides: usize) -> Self {
        let sides = sides as f64;
        let seats: f64 = observations.iter().map(|observation| observation.seats).sum();
        let points: f64 = observations.iter().map(|observation| observation.points).sum();
        let mean = if seats > 0.0 { points / seats } else { 1.0 / sides };

        let deviations = observations.iter().map(|observation| observation.points - observation.seats * mean);
        let squares: f64 = deviations.map(|deviation| deviation.powi(2)).sum();
        let error = (squares > MIN_SQUARES).then(|| squares.sqrt() / seats);
        Self { mean, error, observations: observations.len(), sides }
    }

    /// A score to be shown. Its standard error is also unknown while there are only a few observations.
    pub fn for_report(observations: &[Observation], sides: usize) -> Self {
        let score = Self::of(observations, sides);
        Self { error: score.error.filter(|_| observations.len() >= MIN_OBSERVATIONS), ..score }
    }

    /// A score to be shown, less what the dice have given. There is none unless some luck was measured.
    pub fn without_luck(observations: &[Observation], sides: usize) -> Option<Self> {
        let has_luck = observations.iter().any(|observation| observation.luck.is_some());
        let luckless: Vec<Observation> = observations.iter().map(Observation::without_luck).collect();
        has_luck.then(|| Self::for_report(&luckless, sides))
    }

    /// Half the width of the mean's 95% interval.
    pub fn margin(&self) -> f64 {
        match self.error {
            Some(error) => Z_95 * error,
            // With no spread to go by, the rule of three bounds what may have been missed.
            None => (3.0 / self.observations as f64).min(1.0),
        }
    }

    /// Infinite for a clean sweep.
    pub fn elo(&self) -> f64 {
        self.elo_at(self.mean)
    }

    /// Half the width of the 95% interval, in Elo.
    pub fn elo_margin(&self) -> Option<f64> {
        let margin = Z_95 * self.error?;
        Some((self.elo_at(self.mean + margin) - self.elo_at(self.mean - margin)) / 2.0)
    }

    /// The likelihood of superiority (LOS).
    pub fn superiority(&self) -> Option<f64> {
        let par = 1.0 / self.sides;
        Some(libm::erfc((par - self.mean) / self.error? / SQRT_2) / 2.0)
    }

    /// Each side is taken to win in proportion to 10^(Elo / 400).
    fn elo_at(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        ELO_SCALE * ((self.sides - 1.0) * share / (1.0 - share)).log10()
    }
}

/// How many pairs of games have ended with one average share.
#[derive(Clone, Copy)]
pub struct PairClass {
    pub share: f64,
    pub count: f64,
}

/// A sequential probability ratio test of whether the first engine is `elo1` stronger, and not just `elo0`.
#[derive(Clone, Copy)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 wrongly.
    pub alpha: f64,
    /// The chance of accepting H0 wrongly.
    pub beta: f64,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio (LLR).
    pub fn llr(&self, pairs: &[PairClass]) -> f64 {
        if pairs.is_empty() {
            return 0.0;
        }
        let missing = PENTANOMIAL_SHARES.into_iter().filter(|&share| pairs.iter().all(|class| class.share != share));
        let mut classes: Vec<PairClass> = missing.map(|share| PairClass { share, count: IMAGINED_PAIRS }).collect();
        classes.extend(pairs);
        log_likelihood(&classes, expected_share(self.elo1)) - log_likelihood(&classes, expected_share(self.elo0))
    }

    /// The hypothesis that a log-likelihood ratio accepts, if it ends the test.
    pub fn accepted(&self, llr: f64) -> Option<&'static str> {
        let [lower, upper] = self.bounds();
        if llr >= upper {
            Some("H1")
        } else if llr <= lower {
            Some("H0")
        } else {
            None
        }
    }
}

fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / ELO_SCALE))
}

/// Of the likeliest distribution that has this mean, less a constant. By Lagrange's method it weighs each class by
/// 1 / (1 + λ (share - mean)), for the λ at which the weighted deviations cancel.
fn log_likelihood(classes: &[PairClass], mean: f64) -> f64 {
    let divisor = |class: &PairClass, lambda: f64| 1.0 + lambda * (class.share - mean);

    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    for _ in 0..BISECTIONS {
        let lambda = (low + high) / 2.0;
        let drift: f64 = classes.iter().map(|class| class.count * (class.share - mean) / divisor(class, lambda)).sum();
        if drift > 0.0 {
            low = lambda;
        } else {
            high = lambda;
        }
    }
    -classes.iter().map(|class| class.count * divisor(class, low).ln()).sum::<f64>()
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
            let mut classes = Vec::new();
            let mut pairs = Vec::new();
            for (share, count) in PENTANOMIAL_SHARES.into_iter().zip(counts) {
                classes.push(PairClass { share, count: count as f64 });
                pairs.extend(std::iter::repeat_n(Observation { points: 2.0 * share, seats: 2.0, luck: None }, count));
            }

            let score = Score::of(&pairs, 2);
            let llr = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }.llr(&classes);
            let found = [score.elo(), score.elo_margin().unwrap(), score.superiority().unwrap(), llr];
            assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 2e-4), "{found:?}");
        }
    }

    #[test]
    fn three_seats_are_judged_against_a_third() {
        let round = |points| Observation { points, seats: 3.0, luck: None };
        let score = Score::of(&[round(1.5), round(0.5)], 3);
        assert!(score.elo().abs() < 1e-9);
        assert!((score.superiority().unwrap() - 0.5).abs() < 1e-9);
        assert!((Score::of(&[round(1.5)], 3).elo() - 120.412).abs() < 1e-3);
    }
}
