package approval

import (
	"slices"
	"strings"
)

// A sense is what a word or phrase does in an answer.
type sense uint8

const (
	affirms   sense = 1 << iota // an outright yes
	approves                    // praise, or an order to go on
	needsYes                    // harmless after an outright yes; without one it may be a polite no
	refuses                     // an outright no
	negates                     // a no, unless it follows a yes, which it then corrects
	hedges                      // doubt
	qualifies                   // a condition or a correction
	unknown                     // may carry anything

	neutral sense = 0
)

// vocabulary lists words by sense. A phrase is joined by _, and the longest one wins.
// One that ends in $ counts only at the end of the answer, thanks aside.
var vocabulary = map[sense]string{
	affirms: `
		yes yeah yea yep yup yeh yah ya yas yess yeap yepp yupp yip ye yest yessir yeppers aye affirmative absolutely definitely
		certainly indeed sure surely of_course uh_huh mm_hmm mhm you_bet by_all_means for_sure roger
		no_problem no_problems no_doubt without_a_doubt no_objection no_objections why_not$`,
	approves: `
		ok o_k okay okey k kay okie okey_dokey okie_dokie alright alrighty all_right allright right righto right_o
		correct correctly accurate exact exactly precisely true truth fact positive valid
		confirm confirmed confirming confirms approve approved approves agree agreed accept accepted acceptable
		authorize authorized authorise authorised granted allow_it allow_that allowed consent
		good great fine perfect perfectly excellent awesome wonderful fantastic lovely terrific brilliant super
		superb splendid amazing fabulous marvelous marvellous outstanding beautiful ideal nice nicely cool sweet
		neat grand swell peachy stellar spectacular phenomenal magnificent delightful flawless golden bingo
		suitable satisfactory satisfied agreeable convenient reasonable appropriate gladly deal
		delighted thrilled impeccable exceptional incredible gorgeous splendidly wonderfully beautifully adequate
		proper properly legit solid dandy groovy rad sorted settled verified affirm affirmed concur preferable
		hundred_percent_correct hundred_percent_right 100_correct 100_right good_enough fair_enough
		works work worked suits suit suited fits spot_on dead_on right_on on_point on_target in_order
		on_the_money on_the_nose on_the_mark on_the_dot checks_out makes_sense adds_up thumbs_up green_light
		proceed continue go_ahead go_for_it go_on carry_on go_through_with go_with_it go_with_that let_us_go
		move_forward go_forward move_ahead make_it$ help_me_do_so help_me_do_that make_that_happen make_it_so make_it_happen go_right_ahead get_going let_us_roll fire_away set_it_up
		sign_me_up count_me_in take_it give_it_a_go give_it_a_try give_it_a_shot sums_it_up covers_it covers_everything
		get_it_done lock_it_in lock_that_in
		do_it do_that do_this do_so please_do will_do would_do should_do does_it the_trick
		book_it book_that book_them buy_it buy_them reserve_it order_it send_it play_it try_that try_it
		got_it got_that have_it nailed_it nailed_that that_is_it this_is_it that_is_about_it that_would_be_it that_will_be_it
		sounds_like_it the_plan a_plan is_the_one is_the_ticket very_well well_done very_much_so
		is_what_i is_what_i_need_to is_what_we just_what_i just_what_we like_what_i like_what_we is_how_i the_way$ is_just_it
		is_my_request is_my_order is_my_choice is_my_plan like_a_plan best right_one correct_one works_out work_out
		read_my_mind understood_me would_help will_help i_want_it i_want_that i_want_this i_want_that_one
		i_will_take_it i_will_take_that i_will_go_with i_will_like_that is_right is_all_right_with is_all_right_for
		please_book please_reserve please_buy please_play please_send please_order please_schedule please_transfer
		book_the reserve_the buy_the make_the place_the complete_the finalize_the book_now reserve_that
		i_like_it i_like_that i_love_it i_love_that i_would_like_that i_would_love_that i_would_love_to
		can_not_wait$ could_not_be_better not_a_problem no_changes$ no_changes_needed no_changes_required no_change$ no_mistakes no_errors
		nothing_wrong can_not_wait_to_go without_any_doubt no_complaints no_issues nothing_to_change
		i_am_good_with i_am_fine_with i_am_ok_with i_am_okay_with i_am_happy_with i_am_good_to_go
		we_are_good_with we_are_fine_with we_are_good_to_go`,
	needsYes: `
		i_am_good i_am_fine i_am_ok i_am_okay i_am_alright i_am_all_right i_am_all_good i_am_all_set
		we_are_good we_are_fine we_are_ok we_are_okay we_are_all_set
		that_is_ok$ that_is_okay$ that_is_alright$ that_is_all_right$ it_is_ok$ it_is_okay$ it_is_alright$
		that_is_all$ be_all$ that_is_all_i i_will we_will i_think i_believe done enough nothing_else$ nothing_more$ no_worries for_now
		good_to_know nice_to_know nice_try
		the_money the_email the_message to_my_calendar`,
	refuses: `
		no nope nah nay naw negative cancel cancelled canceled stop abort halt quit deny denied reject rejected
		decline declined refuse veto never_mind nevermind forget_it forget_that forget_about scratch_that
		do_not do_not_do no_way hold_off leave_it skip_it shut_up be_quiet discontinue terminate abandon
		changed_my_mind uh_uh nuh_uh enough$ absolutely_not definitely_not certainly_not of_course_not`,
	negates: `
		not never neither nothing wrong incorrect false untrue inaccurate invalid disagree disapprove
		skip pass undo negate unacceptable`,
	hedges: `
		maybe perhaps possibly probably might guess suppose unsure uncertain undecided either depends dunno
		not_sure not_so_sure not_too_sure not_really_sure not_quite_sure not_certain not_confident not_positive
		do_not_know do_not_really_know no_idea no_clue can_not_say can_not_tell can_not_decide can_not_answer
		could_be may_be think_about yes_and_no yes_or_no yeah_right$`,
	qualifies: `
		but if unless although though however except instead only provided providing assuming as_long_as
		until after before once when first later wait hold_on hang_on rather change also
		make_it make_that make_sure be_sure correct_it$ correct_the correct_my let_me need_to have_to would_have
		send_it_to send_that_to send_them_to send_me get_me them_all all_of_them on$
		need_a need_details need_information need_info want_a would_like_a need_the_details want_the_details
		like_the_details get_the_details need_the_information want_the_information like_the_information
		what which where who whom whose why how whether tell show check find meant mean or anyway anyways sorry oops
		too more less fewer extra other another different else again almost nearly mostly partly hardly barely
		half double twice zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
		hundred thousand million second third today tonight tomorrow yesterday morning afternoon evening night noon
		soon next last early earlier late day week weekend month year hour minute sometime someday eventually
		monday tuesday wednesday thursday friday saturday sunday off out
		bad terrible awful horrible dreadful ridiculous absurd stupid silly crazy insane mad nonsense rubbish
		mistake mistaken error problem scam fraud suspicious fishy sketchy dodgy risky dangerous unsafe odd weird
		strange expensive pricey steep high low unnecessary pointless impossible unlikely doubtful backwards
		kidding joking joke misheard misunderstood confused missed forgot lot a_no`,
	neutral: `
		a an s the this that these those it they them there here i me my myself we us our you your all
		everything every thing things is are was were be been being am will would shall should can could may do does
		did have has had got get gets and so to for with by of as at in on about now then just very really quite
		pretty totally completely entirely fully truly most utterly wholly thoroughly honestly basically essentially
		well oh ah aha um uh er erm hmm hey wow yay woo hooray ha lol gosh too$ as_well
		please pls plz kindly thanks thank thankyou thx cheers appreciate appreciated grateful
		thanks_a_lot thanks_a_bunch thanks_a_million thanks_a_ton you_a_lot many_thanks thanks_much thanks_again
		very_much so_much pretty_much much_appreciated much_better much_obliged more_than_fine more_than_enough
		your_help the_help for_helping your_assistance your_time for_asking for_checking
		sir madam maam man buddy dear mate dude actually finally obviously clearly simply
		sounds sound sounded sounding looks look looked looking seems seem seemed appears appear found feels feel
		like love want wanted wants need needed needs wish desire desired require required prefer preferred hoping hoped
		expected intended asked asking requested requesting said stated mentioned specified described listed given
		told understood understand heard noted i_know i_say would_say what_you from_me
		details detail information info answer statement choice option idea plan plans arrangement arrangements
		request requests requirement requirements preference preferences specifications particulars facts data above
		selection summary job way case fit match matches meets go going let ready set happy glad pleased excited able
		further forward right_now right_away straight_away immediately asap as_is the_one that_one this_one
		book booked booking reserve reserved reserving reservation reservations buy buying purchase purchasing
		order pay payment transfer transaction send play playing add schedule scheduling make making made doing
		place complete finalize finalise finish process processing proceeding submit start begin execute initiate
		ticket tickets appointment confirmation purposes am_after was_after good_one best_one great_one perfect_one what_is_needed what_is_required what_was what_works how_i how_we how_it_should
		make_it_for_me get_me_the_tickets get_me_those try_it_out the_show
		have_a_nice_day have_a_good_day have_a_great_day made_my_day thinking talking up per in_mind from_my_side from_my_end on_my_end what_i what_we watch listen listening hear rent visit attend
		use put save keep take enjoy travel stay make_that_reservation make_that_booking make_that_appointment
		make_that_transfer make_that_purchase make_that_payment once_again`,
}

type phrase struct {
	words []string
	sense sense
	final bool
}

// phrases holds the vocabulary by first word, longest first.
var phrases = func() map[string][]phrase {
	index := map[string][]phrase{}
	for sense, list := range vocabulary {
		for entry := range strings.FieldsSeq(list) {
			entry, final := strings.CutSuffix(entry, "$")
			words := strings.Split(entry, "_")
			index[words[0]] = append(index[words[0]], phrase{words, sense, final})
		}
	}
	rank := func(p phrase) int {
		if p.final {
			return 2*len(p.words) + 1
		}
		return 2 * len(p.words)
	}
	for _, list := range index {
		slices.SortFunc(list, func(a, b phrase) int { return rank(b) - rank(a) })
	}
	return index
}()

// typoProof words still count with one slip of the keyboard, as no word of another sense is that close.
var typoProof = strings.Fields(`absolutely affirmative alright awesome confirm confirmed correct definitely everything
	exactly excellent great perfect please proceed right sounds thanks works`)

// wholeYeses are a yes only when nothing else is said, and in full: "that's okay" often declines.
var wholeYeses = setOf(`please i_do i_would it_is it_does that_is you_may you_can
	that_is_ok that_is_okay that_is_alright that_is_all_right it_is_ok it_is_okay it_is_alright`)

// remarkOpeners lead into a remark on what was read back, which may use words of any kind.
var remarkOpeners = setOf(`that_is that_was that_will that_would that_should that_all this_is this_will this_would
	everything_is everything_will that_sounds that_looks that_seems it_sounds it_looks it_seems this_sounds this_looks
	that_suits that_fits you_are you_have you_got you_did thank_you thanks_for what_i what_we`)

// restatingVerbs may, after an outright yes, bring back details of the question. Verbs that move money
// or messages are left out, as there a different detail does harm.
var restatingVerbs = setOf("play playing watch listen hear book booking reserve reservation schedule")

var (
	articles     = setOf("a an the that this those these your")
	linkingVerbs = setOf("is are sounds sound looks look seems seem")
	prepositions = setOf("to for at on in with without from by as of and")
	auxiliaries  = setOf("am is are was were do does did have has can could will would shall should may")
	subjects     = setOf("i we you it that this they these those there everything")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// contractions are keyed without the apostrophe, which recognisers and typists often drop.
var contractions = func() map[string][]string {
	full := map[string][]string{}
	for entry := range strings.FieldsSeq(`
		thats:that_is its:it_is everythings:everything_is alls:all_is whats:what_is theres:there_is
		im:i_am youre:you_are theyre:they_are were:we_are ive:i_have youve:you_have weve:we_have lets:let_us
		ill:i_will youll:you_will thatll:that_will itll:it_will id:i_would thatd:that_would itd:it_would wed:we_would
		cant:can_not cannot:can_not wont:will_not shant:shall_not aint:is_not`) {
		short, long, _ := strings.Cut(entry, ":")
		full[short] = strings.Split(long, "_")
	}
	for verb := range strings.FieldsSeq("do does did is are was were have has had would could should must need") {
		full[verb+"nt"] = []string{verb, "not"}
	}
	return full
}()
