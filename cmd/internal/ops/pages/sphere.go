package pages

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"coldstart/nav"
)

type vector [3]float64

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

func (v vector) plus(w vector, times float64) vector {
	return vector{v[0] + w[0]*times, v[1] + w[1]*times, v[2] + w[2]*times}
}

// A site is a place on the sphere that a file may take.
type site struct {
	at    vector
	shore float64 // how near it is to the borders between main folders
}

// sphere gives each main folder an island of evenly spaced sites, and each folder below it one piece of that.
type sphere struct {
	files   []nav.GraphFile
	places  []vector
	spacing float64 // between neighbouring sites, in radians
}

func placeOnSphere(graph *nav.Graph) *sphere {
	islands := make([][]int, len(graph.Folders))
	for i, file := range graph.Files {
		islands[file.Folder] = append(islands[file.Folder], i)
	}
	// In the order of their paths, the folders of one parent become neighbours.
	slices.SortFunc(islands, func(a, b []int) int { return a[0] - b[0] })
	sites := lattice(room(islands))
	spacing := math.Sqrt(4 * math.Pi / float64(max(len(sites), 1)))
	s := &sphere{files: graph.Files, places: make([]vector, len(graph.Files)), spacing: spacing}
	if len(islands) > 0 {
		s.divide(islands, sites)
	}
	return s
}

// room is how many sites the islands take, with a strip of sea around each.
func room(islands [][]int) (sites int) {
	for _, files := range islands {
		sites += len(files) + len(files)/10 + int(2.2*math.Sqrt(float64(len(files))))
	}
	return sites
}

// lattice spreads sites evenly, along a Fibonacci spiral.
func lattice(n int) []site {
	sites := make([]site, n)
	for i := range sites {
		y := 1 - (2*float64(i)+1)/float64(n)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		ring := math.Sqrt(1 - y*y)
		sites[i].at = vector{ring * sin, y, ring * cos}
	}
	return sites
}

func (s *sphere) divide(islands [][]int, sites []site) {
	if len(islands) == 1 {
		slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.shore, b.shore) })
		s.settle(islands[0], sites[:len(islands[0])])
		return
	}
	half, taken := 1, room(islands[:1])
	for half < len(islands)-1 && 2*taken+room(islands[half:half+1]) < len(sites) {
		half, taken = half+1, taken+room(islands[half:half+1])
	}
	axis := sortAlongLength(sites)
	latitude := func(of site) float64 { return math.Asin(max(-1, min(1, of.at.dot(axis)))) }
	border := (latitude(sites[taken-1]) + latitude(sites[taken])) / 2
	// Nearness to several borders adds up, which rounds an island's corners.
	for i := range sites {
		sites[i].shore += math.Exp(-math.Abs(latitude(sites[i])-border) / (2 * s.spacing))
	}
	s.divide(islands[:half], sites[:taken])
	s.divide(islands[half:], sites[taken:])
}

// settle gives the files, which are in the order of their paths, one site each.
func (s *sphere) settle(files []int, sites []site) {
	if len(files) == 1 {
		s.places[files[0]] = sites[0].at
		return
	}
	cut := s.cut(files)
	sortAlongLength(sites)
	s.settle(files[:cut], sites[:cut])
	s.settle(files[cut:], sites[cut:])
}

// cut parts the files between the shallowest folders that it can near their middle.
func (s *sphere) cut(files []int) int {
	best, bestCost := 0, math.Inf(1)
	for i := max(1, len(files)/5); i <= min(len(files)-1, len(files)*4/5); i++ {
		depth := sharedParts(s.files[files[i-1]].Path, s.files[files[i]].Path, "/")
		if cost := float64(depth) + math.Abs(float64(i)/float64(len(files))-0.5); cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}

// sharedParts counts the leading parts, each with its separator, that two names have in common.
func sharedParts(a, b, separator string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return strings.Count(a[:same], separator)
}

// sortAlongLength orders sites along the direction in which they spread most, and gives that direction.
func sortAlongLength(sites []site) vector {
	var centre vector
	for _, s := range sites {
		centre = centre.plus(s.at, 1/float64(len(sites)))
	}
	var covariance [3]vector
	for _, s := range sites {
		offset := s.at.plus(centre, -1)
		for row := range covariance {
			covariance[row] = covariance[row].plus(offset, offset[row])
		}
	}
	axis := vector{0.8, 0.36, 0.48}
	for range 24 {
		next := vector{covariance[0].dot(axis), covariance[1].dot(axis), covariance[2].dot(axis)}
		if length := math.Sqrt(next.dot(next)); length > 0 {
			axis = vector{}.plus(next, 1/length)
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.at.dot(axis), b.at.dot(axis)) })
	return axis
}
