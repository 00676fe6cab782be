//! Figures are data: panels of marks, laid out once for canvas, SVG and hover.
//!
//! ```
//! use riffle::figure::{Axis, Color, Figure, Format, Mark, Plot, Point};
//!
//! let x = Axis::linear("Residents excluded").range(0.0, 0.7).format(Format::Percent);
//! let y = Axis::categories("Baseline", ["40x1", "4x10"]);
//! let rates = [Point::new(0.08, 0.0).within(0.07, 0.09), Point::new(0.63, 1.0).within(0.61, 0.65)];
//! let plot = Plot::new(x, y)
//!     .mark(Mark::vertical(0.05).label("Promised"))
//!     .mark(Mark::dots(rates).color(Color::Red).label("Beta posterior"));
//! let figure = Figure::new("size", "Families make the test reject residents", vec![plot]);
//! assert!(figure.svg(640.0, riffle::figure::Theme::Light).contains("Beta posterior"));
//! ```

mod axis;
mod color;
mod draw;
mod format;
mod frame;
mod hover;
mod labels;
mod layout;
mod mark;
mod paint;
mod plot;
mod scale;
mod scene;
mod text;

pub use axis::Axis;
pub use color::{Color, Theme};
pub use format::{Format, percent};
pub use hover::Tooltip;
pub use mark::{Mark, Point, Symbol};
pub use plot::{Figure, Plot};
pub use scene::Scene;
