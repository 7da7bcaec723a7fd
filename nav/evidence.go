package nav

import (
	"cmp"
	"path"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
)

// queryWord is a word of the query, and what the index says of it.
type queryWord struct {
	*rank.Word
	spellings [][]string
	idf       float32
	inFiles   int
	rows      []int // the listed files that hold it
}

// addEvidence says which terms each listed file holds and where.
func (x *Index) addEvidence(found *Found, query *rank.Query, hits []rank.Hit) {
	rowOf := make([]int32, x.files.Len()) // plus one
	for row, hit := range hits {
		rowOf[hit.File] = int32(row + 1)
	}
	listed := func(files []int) (rows []int) {
		for _, file := range files {
			if rowOf[file] != 0 {
				rows = append(rows, int(rowOf[file]-1))
			}
		}
		return rows
	}
	finder, inPath := rank.NewFileFinder(x.files), rank.InPath(x.files, store.InPath)
	found.Terms, found.RareTerms, found.DiscTerms, found.Missing = []string{}, []string{}, []string{}, []string{}
	found.IDF = map[string]float64{}
	var words []queryWord
	for i := range query.Words {
		word := queryWord{Word: &query.Words[i], spellings: query.Words[i].Spellings()}
		files := finder.With(word.spellings, rank.In(x.files, segment.Text), inPath)
		word.inFiles, word.idf, word.rows = len(files), rank.IDF(len(files), found.Files), listed(files)
		found.Terms, found.IDF[word.Text] = append(found.Terms, word.Text), rounded(word.idf)
		if len(files) == 0 {
			found.Missing = append(found.Missing, word.Text)
		} else {
			words = append(words, word)
		}
	}
	slices.SortStableFunc(words, func(a, b queryWord) int { return cmp.Compare(a.inFiles, b.inFiles) })

	for _, word := range words {
		discriminates := word.inFiles <= max(1, found.Files/8)
		if discriminates {
			found.DiscTerms = append(found.DiscTerms, word.Text)
		}
		if word.inFiles <= max(1, found.Files/20) {
			found.RareTerms = append(found.RareTerms, word.Text)
		}
		if len(word.rows) == 0 {
			continue
		}
		declaring := listed(finder.With([][]string{{word.Name}}, rank.In(x.files, segment.Defines)))
		named := listed(finder.With(word.spellings, inPath))
		for _, row := range word.rows {
			match := &found.Ranked[row]
			match.Coverage++
			if slices.Contains(named, row) {
				match.InPath = append(match.InPath, word.Text)
			}
			switch {
			case slices.Contains(declaring, row) && x.declaresAsTyped(hits[row].File, word.Text):
				match.Defines = append(match.Defines, word.Text)
				if discriminates {
					match.DefinesDiscriminating = append(match.DefinesDiscriminating, word.Text)
				}
			case !slices.Contains(named, row):
				match.Mentions = append(match.Mentions, word.Text)
			}
		}
	}
	// A file that is named by a path such as a/b.c may hold no word of two letters.
	for _, mention := range query.Paths {
		for _, row := range listed(rank.Named(x.files, mention)) {
			if match := &found.Ranked[row]; match.Coverage == 0 {
				match.InPath = append(match.InPath, path.Base(mention))
			}
		}
	}
}

func (x *Index) declaresAsTyped(file int, word string) bool {
	return slices.ContainsFunc(x.files.Facts(file).Symbols, func(s facts.Symbol) bool {
		return s.Name == word && !s.Is(facts.Local|facts.Extension)
	})
}
