package approval

import (
	"slices"
	"strings"
	"sync"
)

// A sense is what a word or phrase does in an answer.
type sense uint16

const (
	affirms   sense = 1 << iota // an outright yes
	confirms                    // a verdict that cannot be a polite no
	approves                    // praise, or an order to go on
	remarks                     // a comment, harmless beside an outright yes or a verdict
	needsYes                    // harmless after an outright yes; without one it may be a polite no
	refuses                     // an outright no
	negates                     // a no, unless it follows a yes, which it then corrects
	hedges                      // doubt
	qualifies                   // a condition or a correction
	unknown                     // may carry anything

	neutral sense = 0
	assents       = affirms | confirms | approves
)

// vocabulary lists words by sense. A phrase is joined by _, and the longest one wins.
// One that ends in $ counts only at the end of the answer, thanks aside.
var vocabulary = map[sense]string{
	affirms: `
		yes yeah yea yep yup yeh yah ya yas yess yeap yepp yupp yip ye yest yessir yeppers aye affirmative absolutely definitely
		certainly indeed sure surely of_course uh_huh mm_hmm mhm you_bet by_all_means for_sure roger no_problem no_problems
		no_doubt without_a_doubt no_objection no_objections why_not$ you_betcha indeedy yuppers undoubtedly without_question
		i_do_not_see_why_not$ i_sure_do i_sure_would yessiree yeah_buddy`,
	confirms: `
		correct correctly accurate exactly precisely true great awesome wonderful fantastic confirmed approved agreed perfect perfectly excellent spot_on go_ahead
		go_for_it proceed works is_right sounds_good sounds_great sounds_right sounds_fine looks_good looks_right will_work
		is_great`,
	approves: `
		ok o_k okay okey k kay okie okey_dokey okie_dokie alright alrighty all_right allright right righto right_o exact truth
		fact positive valid confirm confirming confirms approve approves agree accept accepted acceptable authorize authorized
		authorise authorised granted allow_it allow_that allowed consent good fine lovely terrific brilliant super superb
		splendid amazing fabulous marvelous marvellous outstanding beautiful ideal nice nicely cool sweet neat grand swell
		peachy stellar spectacular phenomenal magnificent delightful flawless golden bingo suitable satisfactory satisfied
		agreeable convenient reasonable appropriate gladly deal delighted thrilled impeccable exceptional incredible gorgeous
		splendidly wonderfully beautifully adequate proper properly legit solid dandy groovy rad sorted settled verified affirm
		affirmed concur preferable hundred_percent_correct hundred_percent_right 100_correct 100_right good_enough fair_enough
		work worked suits suit suited fits dead_on right_on on_point on_target in_order on_the_money on_the_nose on_the_mark
		on_the_dot checks_out makes_sense adds_up thumbs_up green_light continue go_on carry_on go_through_with go_with_it
		go_with_that let_us_go move_forward go_forward move_ahead make_it$ help_me_do_so help_me_do_that make_that_happen
		make_it_so make_it_happen go_right_ahead get_going let_us_roll fire_away set_it_up sign_me_up count_me_in take_it
		give_it_a_go give_it_a_try give_it_a_shot sums_it_up covers_it covers_everything get_it_done lock_it_in lock_that_in
		do_it do_that do_this do_so please_do will_do would_do should_do does_it the_trick book_it book_that book_them buy_it
		buy_them reserve_it order_it send_it play_it try_that try_it got_it got_that have_it nailed_it nailed_that that_is_it
		this_is_it that_is_about_it that_would_be_it that_will_be_it sounds_like_it the_plan a_plan is_the_one is_the_ticket
		very_well well_done very_much_so is_what_i is_what_i_need_to is_what_we just_what_i just_what_we like_what_i
		like_what_we is_how_i the_way$ is_just_it is_my_request is_my_order is_my_choice is_my_plan like_a_plan best right_one
		correct_one works_out work_out will_work_out read_my_mind understood_me would_help will_help i_want_it i_want_that
		i_want_this i_want_that_one i_will_take_it i_will_take_that i_will_go_with i_will_like_that is_all_right_with
		is_all_right_for please_book please_reserve please_buy please_play please_send please_order please_schedule
		please_transfer book_the reserve_the buy_the make_the place_the complete_the finalize_the book_now reserve_that
		i_like_it i_like_that i_love_it i_love_that i_would_like_that i_would_love_that i_would_love_to can_not_wait$
		could_not_be_better not_a_problem no_changes$ no_changes_needed no_changes_required no_change$ no_mistakes no_errors
		nothing_wrong without_any_doubt no_complaints no_issues nothing_to_change i_am_good_with i_am_fine_with i_am_ok_with
		i_am_okay_with i_am_happy_with i_am_good_to_go we_are_good_with we_are_fine_with we_are_good_to_go doke righty_o
		bullseye bang_on top_notch first_rate hunky_dory a_winner a_go$ done_deal quite_so just_so too_right suffice suffices
		sufficient doable workable manageable feasible decent sensible fair$ fun helpful favorable favourable pleasing pleasant
		satisfying desirable admirable optimal divine heavenly tremendous exquisite exciting faultless okayed is_better$
		much_better$ more_like_it all_is_well is_well$ is_in_place as_it_should_be to_my_liking check_out$ checked_out$
		is_working$ is_working_for matches meets_my fulfills_my satisfies_my covers_all does_the_job do_the_job fits_the_bill
		hits_the_spot ticks_all_the_boxes checks_all_the_boxes nail_on_the_head hit_the_mark got_the_picture got_everything
		got_all covered_everything covered_it is_the_idea is_the_stuff is_the_case is_my_intention is_my_wish is_my_desire
		is_my_preference are_my_wishes are_my_details are_the_details you_heard_me you_know_it you_said_it you_guessed_it
		you_did_it you_understood you_understand_me my_approval my_permission my_confirmation my_consent my_blessing be_my_guest
		i_am_on_board i_am_in$ i_am_game i_am_down_with i_am_all_for i_am_up_for i_am_comfortable_with i_am_pleased_with
		i_am_content_with we_are_happy_with can_live_with can_make_that_work can_manage_that i_like_this i_love_this love_it
		like_the_sound_of i_would_like_this i_would_love_it i_need_that i_need_it would_be_appreciated most_appreciated move_on$
		get_started let_us_book make_it_official put_it_through push_it_through put_it_on$ fire_it_up wrap_it_up carry_it_out
		take_care_of_it handle_it hit_play finalize_it complete_it schedule_it purchase_it purchase_them reserve_them
		get_it_for_me get_them_for_me please_start please_add please_purchase please_make please_finalize please_complete
		do_not_see_any_problem do_not_see_a_problem do_not_have_a_problem can_not_argue_with could_not_agree_more
		could_not_have_said_it_better not_bad_at_all nice_one more_than_ok more_than_okay no_changes_are_needed
		no_changes_necessary no_corrections$ no_corrections_needed nothing_needs_changing nothing_needs_to_change
		nothing_needs_to_be_changed no_need_to_change_anything do_not_need_any_changes nothing_is_wrong
		one_hundred_percent_correct one_hundred_percent_right 100_percent_correct 100_percent_right naturally$ facts$
		hit_the_nail_on_the_head hit_it_on_the_head hit_the_nail hit_the_bullseye a_whirl a_spin a_listen give_that_a_go
		give_that_a_try give_that_a_shot go_for_that bring_it_on let_it_roll let_it_play roll_it roll_with run_with_it
		get_on_with_it get_to_it seal_the_deal pull_the_trigger sign_us_up count_us_in book_me book_us hook_me_up is_not_false
		are_not_wrong is_not_wrong not_a_thing_wrong could_not_ask_for_more could_not_be_happier no_arguments no_question$
		no_questions$ that_is_me that_is_us that_is_them those_are_them that_is_so$ so_it_is so_be_it figured_it_out sorted_it
		cracked_it aced_it is_what_i_meant is_the_one_i_meant`,
	remarks: `i_think i_believe can_hardly_wait can_hardly_wait_to can_not_wait_to can_not_wait_for`,
	needsYes: `
		i_am_good i_am_fine i_am_ok i_am_okay i_am_alright i_am_all_right i_am_all_good i_am_all_set we_are_good we_are_fine
		we_are_ok we_are_okay we_are_all_set that_is_ok$ that_is_okay$ that_is_alright$ that_is_all_right$ it_is_ok$ it_is_okay$
		it_is_alright$ that_is_all$ be_all$ that_is_all_i i_will we_will done enough nothing_else$ nothing_more$ no_worries
		for_now good_to_know nice_to_know nice_try the_money the_email the_message to_my_calendar on_my_calendar nothing_to_add
		nothing_further no_more_changes no_other_changes no_further_changes is_all$`,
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
		a an s the this that these those it they them there here i me my myself we us our you your all everything every thing
		things is are was were be been being am will would shall should can could may do does did have has had got get gets and
		so to for with by of as at in on about now then just very really quite pretty totally completely entirely fully truly
		most utterly wholly thoroughly honestly basically essentially well oh ah aha um uh er erm hmm hey wow yay woo hooray ha
		lol gosh too$ as_well please pls plz kindly thanks thank thankyou thx cheers appreciate appreciated grateful
		thanks_a_lot thanks_a_bunch thanks_a_million thanks_a_ton you_a_lot many_thanks thanks_much thanks_again very_much
		so_much pretty_much much_appreciated much_obliged more_than_fine more_than_enough your_help the_help for_helping
		your_assistance your_time for_asking for_checking sir madam maam man buddy dear mate dude actually finally obviously
		clearly simply sounds sound sounded sounding looks look looked looking seems seem seemed appears appear found feels feel
		like love want wanted wants need needed needs wish desire desired require required prefer preferred hoping hoped
		expected intended asked asking requested requesting said stated mentioned specified described listed given told
		understood understand heard noted i_know i_say would_say what_you from_me details detail information info answer
		statement choice option idea plan plans arrangement arrangements request requests requirement requirements preference
		preferences specifications particulars facts data above selection summary job way case fit match meets go going let
		ready set happy glad pleased excited able further forward right_now right_away straight_away immediately asap as_is
		the_one that_one this_one book booked booking reserve reserved reserving reservation reservations buy buying purchase
		purchasing order pay payment transfer transaction send play playing add schedule scheduling make making made doing place
		complete finalize finalise finish process processing proceeding submit start begin execute initiate ticket tickets
		appointment confirmation purposes am_after was_after good_one best_one great_one perfect_one what_is_needed
		what_is_required what_was what_works how_i how_we how_it_should make_it_for_me get_me_the_tickets get_me_those
		try_it_out the_show have_a_nice_day have_a_good_day have_a_great_day made_my_day thinking talking up per in_mind
		from_my_side from_my_end on_my_end what_i what_we watch listen listening hear rent visit attend use put save keep take
		enjoy travel stay make_that_reservation make_that_booking make_that_appointment make_that_transfer make_that_purchase
		make_that_payment once_again boss friend pal bro assistant siree hell heck damn dead big mighty real even better
		extremely incredibly highly greatly u ur thanx tnx thnx thks ty tq tks in_advance much_thanks thanks_so_much effort
		efforts assistance support service for_double_checking on_all_counts on_every_count each_of_those_is each_of_these_is
		whole entire full stuff ones terms conditions criteria instructions description gave provided_is provided_are
		you_provided provided$ shown presented read repeated entered chose chosen selected picked suggested proposed offered
		discussed planned wished liked likes liking wishes hope plan_to intend what_i_meant one_i_meant where_i_want when_i_want
		hereby consider ought feel_free accordingly with_the_same the_needful procedure the_next_step the_next_steps ahead along
		down_to_the_ground as_soon_as_possible at_once without_delay quickly promptly at_last this_time$ this_time_it
		that_day_is that_day_works the_day_is certain confident comfortable content see_it see_that see_this arrange
		secure_the_booking grab fix_the_appointment copy_that suiting too_me form_me same permission approval give vote response
		reply say saying alot lots bunch tons loads kind kindness mind_reader truthfully frankly is_clear understanding wanting
		needing loving loved enjoying hopes looking_forward help helping helped helps assist assisting being_so so_far for_once
		after_all in_the_end in_fact of_it of_that what_i_was what_i_would what_i_had what_i_have the_one_i_meant get_me_that
		get_me_this knew gonna wanna trying try trip itinerary package procedures formalities operation action task matter`,
}

type phrase struct {
	words []string
	sense sense
	final bool
}

// phrases holds the vocabulary by first word, longest first.
var phrases = sync.OnceValue(func() map[string][]phrase {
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
})

// wholeYeses are a yes only when nothing else is said, and in full: "that's okay" often declines.
var wholeYeses = setOf(`please i_do i_would it_is it_does that_is you_may you_can totally that_it_is that_it_does okay_done ok_done
	that_is_ok that_is_okay that_is_alright that_is_all_right it_is_ok it_is_okay it_is_alright`)

// remarkOpeners lead into a remark on what was read back, which may use words of any kind.
var remarkOpeners = setOf(`that_is that_was that_will that_would that_should that_all this_is this_will this_would
	everything_is everything_will that_sounds that_looks that_seems it_sounds it_looks it_seems this_sounds this_looks
	that_suits that_fits you_are you_have you_got you_did thank_you thanks_for what_i what_we
	finally_you you_finally you_really you_always you_just you_understand you_know you_seem you_sure wait_to wait_for
	i_appreciate i_love i_feel am_so am_really am_very are_so that_makes that_really that_definitely that_totally that_just
	that_certainly these_are those_are all_is all_looks all_sounds everything_looks everything_sounds everything_seems`)

// restatingVerbs may, after an outright yes, bring back details of the question. Verbs that move money
// or messages are left out, as there a different detail does harm.
var restatingVerbs = setOf("play playing watch listen hear book booking reserve reservation schedule")

// orderingVerbs may, after any agreement, name what was asked about: "great, rent the movie".
var orderingVerbs = setOf("play playing watch book reserve schedule rent buy purchase order start set add call get grab confirm")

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
