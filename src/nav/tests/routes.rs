//! Searches, smoothing and XML, on random scenes with two levels.

use super::*;
use crate::files::{Asset, Content};
use crate::space::Budget;
use crate::testing::seeded;
use proptest::prelude::*;
use proptest::sample::Index;

/// Walls, posts and low platforms, on the ground and on the bridge.
fn clutter() -> impl Strategy<Value = Vec<Block>> {
    let size =
        prop_oneof![(0.02..0.3f32, 0.02..5.0f32), (0.02..5.0f32, 0.02..0.3f32), (1.0..3.0f32, 1.0..3.0f32)];
    let levels = prop::sample::select(vec![(0.0, 2.0), (0.0, 2.0), (0.0, 0.2), (3.0, 5.0)]);
    let block = (0.0..25.0f32, 0.0..7.0f32, size, levels);
    prop::collection::vec(
        block.prop_map(|(x, z, (w, d), (low, high))| (Rect::new(x, z, x + w, z + d), low, high)),
        4..16,
    )
}

fn spacings() -> impl Strategy<Value = BakeOptions> {
    prop::sample::select(vec![0.2, 0.35, 0.5, 0.8]).prop_map(|spacing| BakeOptions { spacing, ..BODY })
}

fn main_nodes(graph: &Graph, picks: [Index; 2]) -> [Node; 2] {
    let nodes: Vec<Node> = graph.nodes().filter(|&node| graph.region(node) == 0).collect();
    picks.map(|pick| *pick.get(&nodes))
}

fn search(graph: &Graph, ends: [Node; 2], options: RouteOptions) -> Search {
    let mut search = Search::new(graph, ends, options);
    assert!(search.run(graph, usize::MAX, &mut Budget::unlimited()));
    search
}

/// The length of a chain, plus what its turns cost.
fn cost(graph: &Graph, nodes: &[Node], turn_penalty: f32) -> f32 {
    let heading = |from: Node, to: Node| (graph.position(to) - graph.position(from)).normalize();
    let eighths = |three: &[Node]| {
        let cosine = heading(three[0], three[1]).dot(heading(three[1], three[2]));
        (libm::acosf(cosine.clamp(-1.0, 1.0)).to_degrees() / 45.0).round()
    };
    length(&nodes.iter().map(|&node| graph.point(node)).collect::<Vec<_>>())
        + turn_penalty * nodes.windows(3).map(eighths).sum::<f32>()
}

/// Relaxes every link until nothing changes, with no heap and no estimate.
fn relaxed_distance(graph: &Graph, [from, to]: [Node; 2]) -> f32 {
    let (mut distance, mut changed) =
        (vec![f32::INFINITY; graph.len()], std::collections::VecDeque::from([from]));
    distance[from as usize] = 0.0;
    while let Some(node) = changed.pop_front() {
        for next in graph.neighbours(node) {
            let through = distance[node as usize] + graph.point(node).distance(graph.point(next));
            if through < distance[next as usize] - 1e-5 {
                distance[next as usize] = through;
                changed.push_back(next);
            }
        }
    }
    distance[to as usize]
}

fn distance_to(rect: Rect, point: Vec2) -> f32 {
    point.distance(point.clamp(rect.min, rect.max))
}

/// A point every 2 cm.
fn samples(route: &[Vec3]) -> impl Iterator<Item = Vec3> {
    route.windows(2).flat_map(|leg| {
        let count = (leg[0].distance(leg[1]) * 50.0) as u32 + 1;
        (0..=count).map(move |i| leg[0].lerp(leg[1], i as f32 / count as f32))
    })
}

fn read_xml(xml: Vec<u8>) -> Graph {
    let asset = Asset::open(vec![("graph.xml".into(), xml)]).unwrap().asset.unwrap();
    let Content::Graph(graph, _) = &asset.content else { panic!("it is no graph") };
    graph.clone()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_star_with_an_admissible_heuristic_equals_dijkstra(
        blocks in clutter(), options in spacings(), picks in any::<[Index; 2]>(), turn_penalty in prop_oneof![Just(0.0), 0.0..2.0f32],
    ) {
        let graph = &baked(&bridge(&blocks), options).graph;
        let ends = main_nodes(graph, picks);
        let [dijkstra, euclidean, diagonal, manhattan] =
            [Heuristic::None, Heuristic::Euclidean, Heuristic::Diagonal, Heuristic::Manhattan]
                .map(|heuristic| search(graph, ends, RouteOptions { heuristic, turn_penalty, smoothing: None }));
        let cost = |search: &Search| cost(graph, &search.nodes(), turn_penalty);
        for admissible in [&euclidean, &diagonal] {
            prop_assert!((cost(admissible) - cost(&dijkstra)).abs() < 2e-3 && admissible.expanded() <= dijkstra.expanded());
        }
        prop_assert!(cost(&manhattan) > cost(&dijkstra) - 2e-3);
        let shortest = search(graph, ends, PLAIN);
        prop_assert!(cost(&dijkstra) < cost(&shortest) + 2e-3);
        prop_assert!((length(&shortest.route(graph)) - relaxed_distance(graph, ends)).abs() < 0.01);
    }

    #[test]
    fn a_smoothed_path_never_leaves_walkable_space(
        blocks in clutter(), options in spacings(), picks in any::<[[Index; 2]; 5]>(), room in prop_oneof![Just(0.0), 0.0..1.0f32],
    ) {
        let graph = &baked(&bridge(&blocks), options).graph;
        for ends in picks.map(|picks| main_nodes(graph, picks)) {
            let route = search(graph, ends, RouteOptions { smoothing: Some(room), ..PLAIN }).route(graph);
            prop_assert!(route[0].distance(graph.point(ends[0])) + route[route.len() - 1].distance(graph.point(ends[1])) < 1e-4);
            for point in samples(&route) {
                // Judged by the boxes themselves, and not by the graph.
                let deck = (0.375 * (point.x - 2.0).min(28.0 - point.x)).clamp(0.0, 3.0);
                let tops = blocks.iter().map(|&(rect, _, top)| (rect, top));
                let floors = tops.chain([(ground(30.0, 12.0).0, 0.0), (Rect::new(2.0, 4.0, 28.0, 8.0), deck)]);
                let mut under = floors.filter(|&(rect, _)| distance_to(rect, point.xz()) < 0.01);
                prop_assert!(under.any(|(_, y)| (y - point.y).abs() < 0.35), "nothing is under {point}");
                for &(rect, bottom, top) in &blocks {
                    let is_in_the_way = top > point.y + 0.8 && bottom < point.y + 1.3;
                    prop_assert!(!is_in_the_way || distance_to(rect, point.xz()) > 0.15, "{point} is in {rect:?}");
                }
            }
            if room == 0.0 {
                prop_assert!(length(&route) < length(&search(graph, ends, PLAIN).route(graph)) + 0.3);
            }
        }
    }

    #[test]
    fn xml_survives_a_round_trip(blocks in clutter(), spacing in 0.45..1.0f32, far in prop_oneof![Just(0.0), -6e6..6e6f64]) {
        let mut scene = bridge(&blocks);
        scene.frame.origin = glam::DVec3::new(far, (far / 1000.0).round(), -far / 3.0);
        let (navigator, mut xml) = (navigator(&scene, BakeOptions { spacing, ..BODY }), Vec::new());
        navigator.write_xml(&mut xml).unwrap();
        prop_assert!(read_xml(xml) == navigator.terrain.graph);
    }
}

#[test]
fn manhattan_can_give_a_longer_way() {
    let blocks = [
        ground(20.0, 20.0),
        (Rect::new(8.0, 9.0, 12.0, 14.0), 0.0, 2.0),
        (Rect::new(13.0, 3.0, 13.2, 16.0), 0.0, 2.0),
    ];
    let graph = &baked(&model(&blocks), BakeOptions { spacing: 0.5, ..BODY }).graph;
    let is_longer = |from: Node| {
        let way = |heuristic| {
            length(
                &search(graph, [from, graph.nodes().end - 1], RouteOptions { heuristic, ..PLAIN })
                    .route(graph),
            )
        };
        way(Heuristic::Manhattan) > way(Heuristic::Diagonal) + 0.1
    };
    assert!(graph.nodes().step_by(7).any(is_longer));
}

#[test]
fn in_the_open_a_turn_penalty_leaves_one_turn_and_smoothing_leaves_none() {
    let mut navigator = navigator(&model(&[ground(20.0, 10.0)]), BODY);
    let mut way = |options| {
        navigator.options = options;
        navigator.find([1.1, 0.0, 1.1], [18.1, 0.0, 8.1]).unwrap()
    };
    assert_eq!(
        way(RouteOptions { heuristic: Heuristic::Euclidean, turn_penalty: 0.1, smoothing: None })
            .waypoints
            .len(),
        3
    );
    let straight = way(RouteOptions { smoothing: Some(0.2), ..PLAIN });
    assert!(
        straight.waypoints.len() == 2 && (straight.length - f64::sqrt(17.0 * 17.0 + 7.0 * 7.0)).abs() < 1e-4
    );
}

#[test]
fn smoothing_keeps_its_clearance_round_a_corner_and_rounds_it() {
    let wall = Rect::new(5.9, 0.0, 6.1, 5.0);
    let graph =
        &baked(&model(&[ground(12.0, 10.0), (wall, 0.0, 2.0)]), BakeOptions { spacing: 0.1, ..BODY }).graph;
    let ends = [2.0, 10.0].map(|x| graph.locate(Vec3::new(x, 0.0, 2.0), 1.0).unwrap());
    for room in [0.0, 0.3, 0.8] {
        let route = search(graph, ends, RouteOptions { smoothing: Some(room), ..PLAIN }).route(graph);
        let least = samples(&route).map(|point| distance_to(wall, point.xz())).fold(f32::MAX, f32::min);
        assert!((least - 0.18 - room).abs() < 0.16 && least >= 0.18, "{least} m with a room of {room}");
        let turns = route
            .windows(3)
            .map(|three| (three[1] - three[0]).normalize().dot((three[2] - three[1]).normalize()));
        assert!(room == 0.0 || turns.fold(1.0, f32::min) > 0.85, "{route:?}");
    }
}

#[test]
fn the_watched_search_grows_a_node_at_a_time_and_is_the_one_that_is_compared() {
    let mut navigator = navigator(&bridge(&[]), BakeOptions { spacing: 0.5, ..BODY });
    navigator.ends = [Some(Vec3::new(15.0, 0.0, 6.0)), Some(Vec3::new(15.0, 3.0, 6.0))];
    let way = navigator.find([15.0, 0.0, 6.0], [15.0, 3.0, 6.0]).unwrap();
    let mut explorer = Explorer::new(navigator).unwrap().unwrap();
    for step in 1..=way.expanded {
        assert!(explorer.outcome.is_none());
        explorer.advance(1, &mut Budget::new(5000));
        assert_eq!(explorer.watched.states().iter().filter(|&&node| node == NodeState::Closed).count(), step);
    }
    explorer.advance(0, &mut Budget::unlimited());
    let [diagonal, euclidean, _, dijkstra] = &explorer.comparison[..] else {
        panic!("there are four heuristics")
    };
    assert_eq!((explorer.outcome.unwrap().expanded, diagonal.expanded), (way.expanded, way.expanded));
    assert!(diagonal.expanded < euclidean.expanded && euclidean.expanded < dijkstra.expanded);
    assert!((dijkstra.length - way.length).abs() < 0.01);
}

#[test]
fn a_goal_in_another_region_takes_no_search() {
    let graph = &baked(&model(&[ground(8.0, 4.0), (Rect::new(4.0, 0.0, 4.1, 4.0), 0.0, 2.0)]), BODY).graph;
    let search = search(graph, [0, graph.nodes().end - 1], PLAIN);
    assert_eq!((search.expanded(), search.nodes()), (0, vec![]));
}
