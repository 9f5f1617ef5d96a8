package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// mark is a set of facts about a token: its shape, and the lists that hold it.
type mark uint64

const (
	mWord   mark = 1 << iota // letters of an alphabet
	mHan                     // Chinese
	mNumber                  // digits, or a number word
	mJoined                  // tied to the next token, as in "sign-in"
	mPause                   // comma, colon or bracket
	mStop                    // end of a sentence

	mVague
	mEscape
	mOpenList
	mPlaceholder
	mMeasurable
	mPronoun
	mAllowed

	mMust
	mMay
	mNot
	mBe
	mLeadIn
	mEnable
	mTo
	mPreposition
	mDeterminer
	mIndefinite
	mAnd
	mClause
	mCondition
	mWhen
	mOf
	mOnly
	mAs
	mSpeaker
	mWish
	mBenefit
	mBuild
	mProduct
	mFeature
	mRole
	mVerb
	mState
	mParticiple
	mPlain
	mPitch
	mAside

	mShape   = mWord | mHan | mNumber | mJoined | mPause | mStop
	mWording = mVague | mEscape | mOpenList | mPlaceholder | mMeasurable | mPronoun
	mModal   = mMust | mMay
	mBreak   = mPause | mStop
)

// token is a word, a number, a Han character or a sign, or a run of them that
// a word list holds as one phrase. Chinese needs no segmenter this way.
type token struct {
	key        uint64 // hash of the text in lower case
	marks      mark
	start, end int32
}

func (t token) is(m mark) bool { return t.marks&m != 0 }

// bare reports whether no list knows the token: most nouns and adjectives.
func (t token) bare() bool { return t.is(mWord|mHan) && t.marks&^(mShape|mPlain|mAllowed) == 0 }

// Keys are 64-bit FNV-1a hashes. A collision would only mislabel one word.
const (
	hashSeed  = 14695981039346656037
	hashPrime = 1099511628211
)

func hashWord(word string) uint64 {
	h := uint64(hashSeed)
	for _, r := range word {
		switch {
		case 'A' <= r && r <= 'Z':
			r |= 0x20
		case r == '’':
			r = '\''
		}
		h = (h ^ uint64(r)) * hashPrime
	}
	return h
}

// tokenise appends the tokens of text to dst.
func tokenise(dst []token, text string) []token {
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		end, shape := scanToken(text, i)
		next := end
		if shape&(mWord|mNumber) != 0 && joins(text, end) {
			shape |= mJoined
			next++
		}
		if shape != mPlain {
			dst = append(dst, token{hashWord(text[i:end]), shape, int32(i), int32(end)})
		}
		i = next
	}
	return dst
}

// scanToken returns the end and shape of the token at i; white space is mPlain.
func scanToken(text string, i int) (end int, shape mark) {
	r, size := utf8.DecodeRuneInString(text[i:])
	end = i + size
	switch {
	case isHan(r):
		return end, mHan
	case unicode.IsLetter(r):
		return wordEnd(text, end), mWord
	case unicode.IsDigit(r):
		return numberEnd(text, end), mNumber
	case r == '\n' && (end == len(text) || text[end] < 'a' || text[end] > 'z'): // not a wrapped line
		return end, mStop
	case unicode.IsSpace(r):
		return end, mPlain
	case strings.ContainsRune(".!?;。！？；", r):
		return end, mStop
	case strings.ContainsRune(",:()[]，：（）【】—•", r):
		return end, mPause
	}
	return end, 0
}

func wordEnd(text string, i int) int {
	for i < len(text) {
		if isDigit(text[i]) {
			i = numberEnd(text, i) // v1.2
			continue
		}
		if isLetter(text[i]) || text[i] == '_' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		apostrophe := (r == '\'' || r == '’') && i+size < len(text) && isLetter(text[i+size])
		if !apostrophe && (r < utf8.RuneSelf || isHan(r) || !unicode.IsLetter(r)) {
			break
		}
		i += size
	}
	return i
}

func numberEnd(text string, i int) int {
	for i < len(text) && (isDigit(text[i]) || strings.IndexByte(".,:", text[i]) >= 0 && i+1 < len(text) && isDigit(text[i+1])) {
		i++
	}
	return i
}

// joins reports whether text[i] ties two words, as in "e-mail" or "Node.js".
func joins(text string, i int) bool {
	if i+1 >= len(text) {
		return false
	}
	next := text[i+1]
	return text[i] == '-' && (isLetter(next) || isDigit(next)) || text[i] == '.' && 'a' <= next && next <= 'z'
}

// stem strips an English word's inflection. It only has to give the forms of
// one word the same result, not a real word. It leaves -ing, which often makes
// another word: train and training, book and booking.
func stem(word string) string {
	word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	switch word {
	case "must", "should", "will":
		return "shall"
	case "is", "are", "been", "being":
		return "be"
	case "not", "them", "local", "far", "busy", "police", "news", "windows":
		return word + "." // unlike the stems of note, theme, locale and so on
	}
	if strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") {
		return word
	}
	for _, suffix := range [...]string{"ies", "ied", "ed", "es", "s", "e", "y"} {
		if base, found := strings.CutSuffix(word, suffix); found && len(base) >= 3 {
			return base
		}
	}
	return word
}

// stemmed rekeys tokens in place, so that inflections match, and drops the
// words that authors put in or leave out at will.
func stemmed(tokens []token, text string) []token {
	kept := tokens[:0]
	for _, t := range tokens {
		if t.is(mWord) {
			word := strings.ToLower(text[t.start:t.end])
			if word == "a" || word == "an" || word == "the" || word == "also" || word == "very" {
				continue
			}
			t.key = hashWord(stem(word))
		}
		kept = append(kept, t)
	}
	return kept
}
