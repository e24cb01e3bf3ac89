# shellcheck shell=bash
# Completion for ttt's programs. It reads the subcommands and options from their --help.

_ttt() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} help commands earlier choices
    help=$("$1" --help 2>/dev/null </dev/null)
    commands=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -n $commands && -n $earlier ]] && grep -qxF -- "$earlier" <<<"$commands"; then
            help=$("$1" "$earlier" --help 2>/dev/null </dev/null)
            commands=
            [[ $1 != *ttt-server ]] || help+=$'\n  --db DB\n  --config FILE'
        fi
    done

    case $previous in
        --level) choices="easy medium hard" ;;
        --variant) choices="classic ultimate misere vanishing exact majority" ;;
        --format) choices="round_robin swiss knockout arena" ;;
        --rubric) choices="decent perfect" ;;
        --log-level) choices="info warning error" ;;
        --log-format) choices="text json" ;;
        *)
            if [[ $previous == --* ]] && grep -qE -- "^  $previous [A-Z]{1,2}([A-Z[ ]|$)" <<<"$help"; then
                return  # its value is left to the shell, which offers files
            elif [[ $word == -* ]]; then
                choices="--help $(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")"
            else
                choices=$commands
            fi
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _ttt pbrain-ttt ttt-client ttt-server ttt-ssh
