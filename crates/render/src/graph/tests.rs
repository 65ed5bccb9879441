use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Left, top, right and bottom.
type Area = [i32; 4];

fn overlap(a: Area, b: Area) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

fn text_area(middle: Point, text: &str) -> Area {
    let (across, up) = (text_width(text) / 2, LINE / 2 - 1);
    [middle.x - across, middle.y - up, middle.x + across, middle.y + up]
}

fn points_along(route: &Route) -> Vec<Point> {
    let (mut from, mut points) = (route.start, Vec::new());
    for &[first, second, end] in &route.curves {
        for t in 0..=10 {
            let weights = [
                (10 - t) * (10 - t) * (10 - t),
                3 * t * (10 - t) * (10 - t),
                3 * t * t * (10 - t),
                t * t * t,
            ];
            let mix = |of: fn(Point) -> i32| {
                [from, first, second, end]
                    .into_iter()
                    .zip(weights)
                    .map(|(p, w)| of(p) * w)
                    .sum::<i32>()
                    / 1000
            };
            points.push(Point { x: mix(|p| p.x), y: mix(|p| p.y) });
        }
        from = end;
    }
    points
}

fn graph(captions: &[String], edges: impl IntoIterator<Item = ((usize, usize), String)>) -> Graph {
    let node = |(index, caption): (usize, &String)| Node {
        name: format!("S{index}"),
        caption: caption.clone(),
        is_start: index == 0,
    };
    Graph {
        nodes: captions.iter().enumerate().map(node).collect(),
        edges: edges.into_iter().map(|((from, to), label)| Edge { from, to, label }).collect(),
    }
}

#[test]
fn a_chain_with_loops_and_a_way_back_runs_straight_from_left_to_right() {
    let edges = [(0, 0), (0, 1), (1, 2), (2, 2), (2, 1), (2, 3), (0, 3)];
    let layout = lay_out(&graph(&vec![String::new(); 4], edges.map(|ends| (ends, "digit".into()))));
    assert!(layout.nodes.windows(2).all(|pair| pair[0].x < pair[1].x && pair[0].y == pair[1].y));
}

fn graphs() -> impl Strategy<Value = Graph> {
    prop::collection::vec("x{0,14}", 1..10).prop_flat_map(|captions| {
        let ends = (0..captions.len(), 0..captions.len());
        let edges = prop::collection::btree_map(ends, "y{1,20}", 0..=2 * captions.len() - 1);
        edges.prop_map(move |edges| graph(&captions, edges))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_drawn_over_a_label_or_a_state(graph in graphs()) {
        let Layout { width, height, radius, nodes, edges, .. } = lay_out(&graph);
        let distance = |a: Point, b: Point| ((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).isqrt();
        let mut texts: Vec<Area> =
            edges.iter().zip(&graph.edges).map(|(at, edge)| text_area(at.label, &edge.label)).collect();
        for (centre, node) in nodes.iter().zip(&graph.nodes).filter(|it| !it.1.caption.is_empty()) {
            texts.push(text_area(Point { y: centre.y + radius + LINE / 2, ..*centre }, &node.caption));
        }

        for (route, edge) in edges.iter().zip(&graph.edges) {
            prop_assert!(distance(route.start, nodes[edge.from]).abs_diff(radius) <= 2);
            prop_assert!(distance(route.head[0], nodes[edge.to]).abs_diff(radius) <= 2);
            for at in points_along(route) {
                prop_assert!(nodes.iter().all(|&centre| distance(at, centre) >= radius - 2));
                prop_assert!(texts.iter().all(|&text| !overlap(text, [at.x, at.y, at.x, at.y])));
            }
        }

        let circles = nodes.iter().map(|at| [at.x - radius, at.y - radius, at.x + radius, at.y + radius]);
        let areas: Vec<Area> = circles.chain(texts).collect();
        for (index, &area) in areas.iter().enumerate() {
            prop_assert!(area[0] >= 0 && area[1] >= 0 && area[2] <= width && area[3] <= height);
            prop_assert!(areas[..index].iter().all(|&earlier| !overlap(area, earlier)));
        }
    }
}
