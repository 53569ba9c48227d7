from battles.balance.commands import balance

if __name__ == "__main__":
    balance(prog_name="python -m battles.balance")
