"""The rules again, in the plainest way: sets of points, and recursion."""


class NaiveGame:
    def __init__(self, rows):
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {(x, y) for x in range(self.width) for y in range(self.height)}
        self.mines = {(x, y) for x, y in self.cells if rows[y][x] == "*"}
        self.opened, self.flags, self.status = set(), set(), "ready"

    def around(self, cell):
        x, y = cell
        return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j} & self.cells

    def number(self, cell):
        return len(self.around(cell) & self.mines)

    def counter(self):
        return len(self.mines) - len(self.flags)

    def open(self, cell):
        if cell not in self.opened and cell not in self.flags:
            self.opened.add(cell)
            if cell not in self.mines and self.number(cell) == 0:
                for neighbour in self.around(cell):
                    self.open(neighbour)

    def move(self, action, x, y):
        cell = x, y
        if action == "reveal":
            self.open(cell)
        elif action == "unflag":
            self.flags.discard(cell)
        elif action == "flag":
            self.flags |= {cell} - self.opened
        elif cell in self.opened and len(self.around(cell) & self.flags) == self.number(cell):
            for neighbour in self.around(cell):
                self.open(neighbour)
        if self.opened & self.mines:
            self.status = "lost"
        elif self.opened == self.cells - self.mines:
            self.status, self.flags = "won", set(self.mines)
        elif self.opened:
            self.status = "playing"

    def character(self, cell):
        lost, mine = self.status == "lost", cell in self.mines
        if cell in self.opened:
            return "!" if mine else str(self.number(cell))
        if cell in self.flags:
            return "x" if lost and not mine else "F"
        return "*" if lost and mine else "#"

    def picture(self):
        return [
            "".join(self.character((x, y)) for x in range(self.width)) for y in range(self.height)
        ]
