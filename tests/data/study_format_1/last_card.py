def bot(view):
    return view.legal_moves[-1]
