use riffle::figure::{Axis, Figure, Format, Mark, Plot, Point, Theme};

fn figure(x: Axis, y: Axis, mark: Mark) -> Figure {
    Figure::new("test", "Title", vec![Plot::new(x, y).mark(mark)])
}

#[test]
fn a_point_outside_a_fixed_axis_is_left_out_and_not_moved_to_the_edge() {
    let dots = Mark::dots([(0.5, 0.5), (0.5, 9.0), (f64::NAN, 0.2)]);
    let scene = figure(Axis::linear("x"), Axis::linear("y").fixed(0.0, 1.0), dots).lay_out(600.0, false);
    assert_eq!(scene.target_count(), 1);
}

#[test]
fn awkward_ranges_are_drawn() {
    for ends in [
        [0.0, 0.0],
        [1e15, 1e15 + 0.25],
        [f64::NEG_INFINITY, f64::INFINITY],
        [-1e308, 1e308],
        [1e-300, 2e-300],
    ] {
        for axis in [Axis::linear("x"), Axis::log("x")] {
            let line = Mark::line(ends.map(|end| (end, end))).dashed();
            let svg = figure(axis.clone(), axis, line).svg(400.0, Theme::Light);
            assert!(svg.len() < 50_000 && svg.contains("Title") && !svg.contains("NaN"), "{ends:?}");
        }
    }
}

#[test]
fn a_tooltip_gives_the_value_and_its_interval() {
    let dots = Mark::dots([Point::new(0.25, 1.0).within(0.2, 0.3)]).label("Ours");
    let figure =
        figure(Axis::linear("Rate").format(Format::Percent), Axis::categories("Design", ["a", "b"]), dots);
    let scene = figure.lay_out(600.0, false);
    let tooltip = scene.tooltip(&figure, 0).unwrap();
    assert_eq!(tooltip.lines, ["Ours", "Design: b", "Rate: 25.0% (20.0% to 30.0%)"]);
    assert_eq!(
        (scene.target_at(tooltip.x + 5.0, tooltip.y), scene.target_at(tooltip.x, tooltip.y - 60.0)),
        (Some(0), None)
    );
}

#[test]
fn names_stay_text_in_svg() {
    let names = Axis::categories("", ["<b>&\u{1}"]);
    let svg = figure(Axis::linear(""), names, Mark::dots([(1.0, 0.0)])).svg(600.0, Theme::Light);
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains('\u{1}'));
}
