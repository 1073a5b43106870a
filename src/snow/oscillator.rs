//! A damped oscillator driven by white noise, `ξ'' + λω ξ' + ω² ξ = σ dB/dt`, stepped exactly.

use libm::{cos, exp, sin};
use wide::f32x4;

/// What a span of time does to `(ξ, ξ')`, for σ = 1.
pub(super) struct Transition {
    /// A, by rows.
    pub carried: [f64; 4],
    /// Σ11, Σ12 and Σ22: the covariance of what the noise adds.
    pub added: [f64; 3],
}

impl Transition {
    pub fn new(omega: f64, damping: f64, span: f64) -> Self {
        let a = damping * omega / 2.0;
        let b = (omega * omega - a * a).abs().sqrt();
        let decay = exp(-a * span);
        // C and S, each already multiplied by the decay, so that cosh cannot overflow.
        let (c, s) = if b * span < 1e-7 {
            (decay, decay * span)
        } else if damping < 2.0 {
            (decay * cos(b * span), decay * sin(b * span) / b)
        } else {
            let (slow, fast) = (exp((b - a) * span), exp(-(a + b) * span));
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * b))
        };
        let carried @ [a11, a12, a21, a22] = [c + a * s, s, -omega * omega * s, c - a * s];
        let p22 = 1.0 / (2.0 * damping * omega);
        let p11 = p22 / (omega * omega);
        let added = [
            p11 - a11 * a11 * p11 - a12 * a12 * p22,
            -a11 * a21 * p11 - a12 * a22 * p22,
            p22 - a21 * a21 * p11 - a22 * a22 * p22,
        ];
        Self { carried, added }
    }
}

/// `(ξ, ξ'/ω)` for four oscillators. Once settled the two are independent, with variance 1.
pub(super) type OscillatorState = [f32x4; 2];

/// One step of an oscillator whose output has variance 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oscillator {
    carried: [f32; 4],
    /// The Cholesky factor of Σ.
    added: [f32; 3],
}

impl Oscillator {
    /// Remembers nothing, so its output is white noise.
    pub const WHITE: Self = Self { carried: [0.0; 4], added: [1.0, 0.0, 1.0] };

    pub fn new(omega: f64, damping: f64, span: f64) -> Self {
        let Transition { carried: [a11, a12, a21, a22], added: [s11, s12, s22] } =
            Transition::new(omega, damping, span);
        let power = 2.0 * damping * omega * omega * omega;
        let first = (power * s11).max(1e-30).sqrt();
        let shared = power * s12 / omega / first;
        let second = (power * s22 / (omega * omega) - shared * shared).max(0.0).sqrt();
        Self {
            carried: [a11, a12 * omega, a21 / omega, a22].map(|entry| entry as f32),
            added: [first, shared, second].map(|entry| entry as f32),
        }
    }

    #[inline(always)]
    pub fn step(&self, [value, rate]: OscillatorState, noise: [f32x4; 2]) -> OscillatorState {
        let ([a11, a12, a21, a22], [l11, l21, l22]) = (self.carried, self.added);
        [
            value * a11 + rate * a12 + noise[0] * l11,
            value * a21 + rate * a22 + noise[0] * l21 + noise[1] * l22,
        ]
    }

    /// The state to which `steps` steps of some noise lead back, given where that noise leads from
    /// zero: the solution of `s = Aⁿ s + reached`.
    pub fn returning(&self, steps: u64, reached: OscillatorState) -> OscillatorState {
        let [a, b, c, d] = self.carried.map(f64::from);
        let [p11, p12, p21, p22] = (0..steps).fold([1.0, 0.0, 0.0, 1.0], |[p11, p12, p21, p22], _| {
            [a * p11 + b * p21, a * p12 + b * p22, c * p11 + d * p21, c * p12 + d * p22]
        });
        let determinant = (1.0 - p11) * (1.0 - p22) - p12 * p21;
        let [i11, i12, i21, i22] = [1.0 - p22, p12, p21, 1.0 - p11].map(|entry| (entry / determinant) as f32);
        [reached[0] * i11 + reached[1] * i12, reached[0] * i21 + reached[1] * i22]
    }
}
