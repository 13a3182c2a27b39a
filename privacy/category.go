package privacy

import (
	"slices"

	"github.com/sotto/sotto/privacy/internal/detect"
)

// A Category names a kind of private content. It never holds the content, so it is safe to log.
type Category string

// The categories.
const (
	CategoryCorrespondence Category = "correspondence" // who wrote or called
	CategoryCalendar       Category = "calendar"
	CategoryPhone          Category = "phone"
	CategoryEmail          Category = "email_address"
	CategoryMoney          Category = "money" // balances, transfers and debts, but not prices
	CategoryAddress        Category = "address"
	CategoryHealth         Category = "health"
	CategoryLegal          Category = "legal"
	CategoryCode           Category = "code"
	CategoryPassword       Category = "password"
	CategoryKey            Category = "key"
	CategoryCard           Category = "card"
	CategoryAccount        Category = "account"
	CategoryIdentity       Category = "identity"
	CategoryTerm           Category = "term"       // one of Options.Terms
	CategoryClassified     Category = "classified" // raised by Options.Classifier
	CategoryUnchecked      Category = "unchecked"  // phonemes, an unknown source, or a classifier that failed
)

// A treatment is what a kind of finding means for the reply.
type treatment struct {
	category Category
	level    Level
	// standIn is spoken in place of the value. Without one, the words around it would give it
	// away, so the reply is withheld from that sentence on.
	standIn string
}

var treatments = [detect.KindCount]treatment{
	detect.Correspondence: {CategoryCorrespondence, Personal, ""},
	detect.Calendar:       {CategoryCalendar, Personal, ""},
	detect.Phone:          {CategoryPhone, Personal, "a private number"},
	detect.Email:          {CategoryEmail, Personal, "a private address"},
	detect.Money:          {CategoryMoney, Sensitive, "a certain amount"},
	detect.Address:        {CategoryAddress, Sensitive, "a private address"},
	detect.Health:         {CategoryHealth, Sensitive, ""},
	detect.Legal:          {CategoryLegal, Sensitive, ""},
	detect.Code:           {CategoryCode, Secret, ""},
	detect.Password:       {CategoryPassword, Secret, ""},
	detect.Key:            {CategoryKey, Secret, ""},
	detect.Card:           {CategoryCard, Secret, ""},
	detect.Account:        {CategoryAccount, Secret, ""},
	detect.Identity:       {CategoryIdentity, Secret, ""},
	detect.Unchecked:      {CategoryUnchecked, Secret, ""},
	detect.PersonalTerm:   {CategoryTerm, Personal, ""},
	detect.SensitiveTerm:  {CategoryTerm, Sensitive, ""},
	detect.SecretTerm:     {CategoryTerm, Secret, ""},
}

// levelOf is the highest level among the kinds.
func levelOf(kinds detect.Kinds) (level Level) {
	for kind := range kinds.All {
		level = max(level, treatments[kind].level)
	}
	return level
}

// lastingLevel is the highest level among the kinds that cover the rest of the reply.
func lastingLevel(kinds detect.Kinds) (level Level) {
	for kind := range kinds.All {
		if treatments[kind].standIn == "" {
			level = max(level, treatments[kind].level)
		}
	}
	return level
}

func categoriesOf(kinds detect.Kinds) (categories []Category) {
	for kind := range kinds.All {
		if category := treatments[kind].category; !slices.Contains(categories, category) {
			categories = append(categories, category)
		}
	}
	return categories
}

// kind is the finding that the tag stands for.
func (s Source) kind() detect.Kinds {
	category := sourceCategories[s]
	for kind, t := range treatments {
		if category != "" && t.category == category {
			return detect.Kind(kind).Set()
		}
	}
	return detect.Unchecked.Set()
}
